//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTransferThroughAVolume(t *testing.T) {
	s := &site{TB: t, namespace: session}
	t.Cleanup(s.explainFailure)
	s.pushRunPullPrune("k8s://" + s.namespace)
}

func TestTransferThroughABucket(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.pushRunPullPrune(s.bucket(session))
	s.pushRunPullPrune("k8s://" + s.namespace)

	s.kubectl("delete", "secret", "store")
	if _, err := command("", qdd, "list", "--store", "k8s://"+s.namespace); err == nil || !strings.Contains(err.Error(), `secret "store" not found`) {
		t.Errorf("without the Secret: %v", err)
	}
	s.eventually("the pods that gave access are gone", s.hasNoAccessPod)
}

// pushRunPullPrune sends the cluster a table that no ConfigMap could hold, and
// brings back the dataset that it makes of it.
func (s *site) pushRunPullPrune(location string) {
	const rows = 60_000
	var table strings.Builder
	table.WriteString("circuit,gap\n")
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range rows {
		fmt.Fprintf(&table, "RY=0=nop=%v@CNOT=1=0=nop,%d\n", rng.Float64(), i)
	}
	id, laptop := dataset("pushed"), s.TempDir()
	digest := strings.TrimSpace(s.run(table.String(), qdd, "push", "-", "--store", location))
	s.apply(manifest(id, fmt.Sprintf("source: {digest: %q, property: gap}", digest)))
	artifact := s.awaitReady(id)

	s.run("", qdd, "pull", location, id.Name, "--store", laptop)
	if got := strings.Count(s.run("", qdd, "table", id.Name, "--store", laptop), "\n"); got != rows+1 {
		s.Errorf("the pulled table has %d lines, want %d and a header", got, rows)
	}
	if listing := s.run("", qdd, "list", "--verify", "--store", laptop); strings.Count(listing, "finished") != 2 {
		s.Errorf("want the dataset and its input, got\n%s", listing)
	}
	if page := s.run("", qdd, "report", "-o", "-", "--store", laptop); !strings.Contains(page, artifact) {
		s.Errorf("the report does not mention %s", artifact)
	}

	s.kubectl("delete", id.String())
	s.run("", qdd, "prune", id.Name, digest, "--yes", "--store", location)
	if listing := s.run("", qdd, "list", "-o", "json", "--store", location); strings.Contains(listing, artifact) {
		s.Errorf("after pruning, the store holds\n%s", listing)
	}
	s.eventually("the pods that gave access are gone", s.hasNoAccessPod)
}

func (s *site) hasNoAccessPod() bool {
	return !strings.Contains(s.kubectl("get", "pods", "-o=name"), "qdd-store-access")
}
