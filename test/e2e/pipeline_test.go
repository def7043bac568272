//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
)

func TestDemo(t *testing.T) {
	t.Parallel()
	s := newSite(t, "worker.cpu=200m")
	demo, err := os.ReadFile("../../examples/demo.yaml")
	s.check(err)
	s.apply(string(demo))
	s.matchLaptop(string(demo), s.bucket(session))
	s.kubectl("wait", "--for=condition=Ready", "--timeout=0", "qdd", "--all")

	pulled := t.TempDir()
	s.run("", qdd, "pull", "k8s://"+s.namespace, "--store", pulled)
	s.matchLaptop(string(demo), pulled)

	table := s.kubectl("get", "qdd")
	t.Log("\n" + table)
	if ready := strings.Count(table, v1alpha1.ReasonFinished); ready != len(v1alpha1.Kinds()) {
		t.Errorf("kubectl get qdd shows %d finished resources, want one of each kind", ready)
	}
	dreams := s.get(v1alpha1.ID{Kind: v1alpha1.KindDreamRun, Name: "tfim6"}).State().Summary
	if dreams.BestEnergy == nil || dreams.MeanFieldEnergy == nil || *dreams.BestEnergy >= *dreams.MeanFieldEnergy {
		t.Fatalf("the status shows no dream below the mean field: %+v", dreams)
	}
	if best := fmt.Sprint(*dreams.BestEnergy); !strings.Contains(table, best) {
		t.Errorf("kubectl get qdd does not show the best energy, %s", best)
	}
	s.eventually("Jobs, pods and plans are cleaned up", s.isClean)
	if events := s.kubectl("get", "events", "--field-selector=reason="+v1alpha1.ReasonFinished, "-o=name"); strings.Count(events, "\n") != len(v1alpha1.Kinds()) {
		t.Errorf("want one Finished event for each resource, got:\n%s", events)
	}
}

func TestIslands(t *testing.T) {
	t.Parallel()
	s := newSite(t, "worker.cpu=100m")
	search := v1alpha1.ID{Kind: v1alpha1.KindDreamRun, Name: "islands"}
	manifests := manifest(search, "datasetRef: {name: start}, islands: 3, exchangeRounds: 5, budget: {labels: 2700}") +
		manifest(dataset("start"), "hamiltonian: {tfim: {qubits: 6}}, size: 200")
	s.apply(manifests)
	s.matchLaptop(manifests, s.bucket(session))
	created := s.kubectl("get", "events", "--field-selector=reason=SuccessfulCreate", "-o=custom-columns=:message")
	if stages := len(regexp.MustCompile(`islands-\w+-2-`).FindAllString(created, -1)); stages < 2 {
		t.Errorf("the third island had its own pod in %d stages, want several:\n%s", stages, created)
	}
}

func TestAwkwardResources(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	long := strings.Repeat("run.v1-2", 25)
	manifests := manifest(dataset(long), tinySpec+", seed: 2") +
		manifest(dataset("twin-a"), wideSpec) + manifest(dataset("twin-b"), wideSpec) +
		manifest(dataset("bare-y"), tinySpec+", circuits: {gates: [X, Y, Z, RY, CNOT]}")
	s.apply(manifests)
	s.matchLaptop(manifests, s.bucket(session))
}

func TestEditAndDelete(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	id := dataset("edited")
	withText := func(text string) string {
		return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: problem}\ndata: {h: '" + text + "'}\n" +
			manifest(id, "hamiltonian: {configMapKeyRef: {name: problem, key: h}}, size: 50")
	}
	s.apply(withText("1.0 [Z0 Z1] + 0.5 [X0]"))
	first := s.awaitReady(id)

	edited := withText("1.0 [Z0 Z1] + 0.7 [X1]")
	s.apply(edited)
	s.eventually("the edit is seen", func() bool { return s.get(id).State().Artifact != first })
	s.matchLaptop(edited, s.bucket(session))
	second := s.get(id).State().Artifact

	s.gate.slow.Store(true)
	s.apply(manifest(id, wideSpec))
	s.eventually("a worker is writing", func() bool { return s.gate.writing.Load() > 0 })
	s.kubectl("delete", id.String(), "--timeout=30s")
	s.eventually("Jobs, pods and plans are gone", s.isClean)
	for _, kept := range []string{first, second} {
		if len(s.tables(s.bucket(session), kept)) == 0 {
			t.Errorf("%s has lost its rows", kept)
		}
	}
}

// isClean reports whether nothing that the operator made is left.
func (s *site) isClean() bool {
	var (
		jobs  batchv1.JobList
		pods  corev1.PodList
		plans corev1.ConfigMapList
	)
	for _, list := range []client.ObjectList{&jobs, &pods, &plans} {
		s.check(cluster.List(s.Context(), list, client.InNamespace(s.namespace), client.HasLabels{"qdd.dev/kind"}))
	}
	return len(jobs.Items)+len(pods.Items)+len(plans.Items) == 0
}
