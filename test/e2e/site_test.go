//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
)

// patience is far more than any wait needs, so that a busy machine fails nothing.
const patience = 8 * time.Minute

// site is one test's namespace, with a release of the chart in it.
type site struct {
	testing.TB
	namespace string
	// gate stands between the workers and the S3 server.
	gate *gate
}

// newSite installs the chart with a folder of the session's bucket as its store.
// Requests are tiny, so that many sites fit on one node.
func newSite(t testing.TB, values ...string) *site {
	s := &site{TB: t, namespace: session + "-" + rand.String(5), gate: newGate(t)}
	s.check(createNamespace(t.Context(), s.namespace))
	t.Cleanup(func() {
		s.explainFailure()
		s.helm("uninstall", "qdd", "--ignore-not-found")
		s.kubectl("delete", "namespace", s.namespace, "--wait=false")
	})
	s.setSecret(session, os.Getenv("AWS_SECRET_ACCESS_KEY"))
	values = append([]string{
		"crds.install=false", "store.secretName=store", "worker.cpu=20m", "worker.memory=512Mi", "operator.resources.requests.cpu=20m",
	}, values...)
	s.helm("install", "qdd", chart, "--set", strings.Join(values, ","))
	return s
}

// neighbour returns another namespace, with a store's Secret and no release.
func (s *site) neighbour() *site {
	other := &site{TB: s.TB, namespace: s.namespace + "-other", gate: s.gate}
	s.check(createNamespace(s.Context(), other.namespace))
	s.Cleanup(func() {
		other.explainFailure()
		s.kubectl("delete", "namespace", other.namespace, "--wait=false")
	})
	other.setSecret(session, os.Getenv("AWS_SECRET_ACCESS_KEY"))
	return other
}

// setSecret points the workers at a bucket, through the gate.
func (s *site) setSecret(bucket, secretKey string) {
	s.apply(fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata: {name: store}
stringData: {QDD_STORE: "s3://%s/%s?endpoint=%s", AWS_ACCESS_KEY_ID: %q, AWS_SECRET_ACCESS_KEY: %q, AWS_EC2_METADATA_DISABLED: "true"}
`, bucket, s.namespace, s.gate.url, os.Getenv("AWS_ACCESS_KEY_ID"), secretKey))
}

// bucket returns the store's URL, past the gate.
func (s *site) bucket(name string) string {
	return fmt.Sprintf("s3://%s/%s?endpoint=%s", name, s.namespace, os.Getenv("S3_ENDPOINT"))
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) run(input, program string, args ...string) string {
	s.Helper()
	out, err := command(input, program, args...)
	s.check(err)
	return out
}

func (s *site) kubectl(args ...string) string {
	s.Helper()
	return s.run("", "kubectl", append([]string{"-n", s.namespace}, args...)...)
}

func (s *site) helm(args ...string) string {
	s.Helper()
	return s.run("", "helm", append(args, "-n", s.namespace)...)
}

func (s *site) upgrade(values string) {
	s.helm("upgrade", "qdd", chart, "--reuse-values", "--set", values)
}

func (s *site) apply(manifests string) {
	s.Helper()
	s.run(manifests, "kubectl", "-n", s.namespace, "apply", "-f", "-")
}

// setExecution merges some JSON into a resource's spec.execution.
func (s *site) setExecution(id v1alpha1.ID, execution string) {
	s.kubectl("patch", id.String(), "--type=merge", "-p", `{"spec":{"execution":`+execution+`}}`)
}

// eventually waits for a condition, and logs how long that took.
func (s *site) eventually(what string, holds func() bool) {
	s.Helper()
	start := time.Now()
	for !holds() {
		if time.Since(start) > patience {
			s.Fatalf("not within %v: %s", patience, what)
		}
		time.Sleep(300 * time.Millisecond)
	}
	s.Logf("%5.1f s until %s", time.Since(start).Seconds(), what)
}

func (s *site) get(id v1alpha1.ID) v1alpha1.Resource {
	s.Helper()
	resource := v1alpha1.New(id.Kind)
	s.check(cluster.Get(s.Context(), client.ObjectKey{Namespace: s.namespace, Name: id.Name}, resource))
	return resource
}

// awaitReason waits for a resource's current spec to show a reason, and returns
// the message. A stall for any reason but those excused ends the test at once.
func (s *site) awaitReason(id v1alpha1.ID, reason string, excused ...string) (message string) {
	s.Helper()
	s.eventually(fmt.Sprintf("%.50s is %s", id, reason), func() bool {
		resource := s.get(id)
		status := resource.State()
		ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
		if status.ObservedGeneration != resource.GetGeneration() {
			return false
		}
		if ready.Reason != reason && !slices.Contains(excused, ready.Reason) && meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionStalled) {
			s.Fatalf("%s stalled with %s: %s", id, ready.Reason, ready.Message)
		}
		message = ready.Message
		return ready.Reason == reason
	})
	return message
}

// awaitReady returns the prefix of a resource's artifact, once that is finished.
func (s *site) awaitReady(id v1alpha1.ID, excused ...string) string {
	s.Helper()
	s.awaitReason(id, v1alpha1.ReasonFinished, excused...)
	status := s.get(id).State()
	if !meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady) {
		s.Fatalf("%s is finished but not ready: %v", id, status.Conditions)
	}
	return status.Artifact
}

// pods lists the pods of the operator or of the workers.
func (s *site) pods(component string) []corev1.Pod {
	var pods corev1.PodList
	s.check(cluster.List(s.Context(), &pods, client.InNamespace(s.namespace), client.MatchingLabels{"app.kubernetes.io/component": component}))
	return pods.Items
}

func (s *site) running(component string) []corev1.Pod {
	return slices.DeleteFunc(s.pods(component), func(pod corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil
	})
}

func (s *site) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name}
}

func (s *site) explainFailure() {
	if !s.Failed() {
		return
	}
	for _, args := range []string{"get qdd,jobs,pods,events", "logs --prefix --tail=30 --ignore-errors -l app.kubernetes.io/name=qdd"} {
		out, err := command("", "kubectl", strings.Fields("-n "+s.namespace+" "+args)...)
		s.Logf("kubectl %s (%v)\n%s", args, err, out)
	}
}
