//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"qdd.dev/qdd/api/v1alpha1"
)

// tiny is the dataset that every cause holds up.
var tiny = dataset("tiny")

// newBrokenSite returns a site whose operator is at work, so that the logged
// times are those of the cause alone.
func newBrokenSite(t *testing.T) *site {
	t.Parallel()
	s := newSite(t)
	s.awaitLeader("")
	return s
}

// expectCause waits for a reason whose message holds the given cause and cure.
func (s *site) expectCause(id v1alpha1.ID, reason string, words ...string) {
	s.Helper()
	message := s.awaitReason(id, reason)
	s.Log(message)
	for _, word := range words {
		if !strings.Contains(message, word) {
			s.Errorf("the message lacks %q", word)
		}
	}
}

func (s *site) expectRecovery() {
	s.Helper()
	s.matchLaptop(manifest(tiny, tinySpec), s.bucket(session))
}

func TestCauseMissingSecret(t *testing.T) {
	s := newBrokenSite(t)
	s.kubectl("delete", "secret", "store")
	s.apply(manifest(tiny, tinySpec))
	s.expectCause(tiny, v1alpha1.ReasonSecretMissing, `secret "store" not found`, "create it")
	s.setSecret(session, os.Getenv("AWS_SECRET_ACCESS_KEY"))
	s.expectRecovery()
}

func TestCauseWrongCredentials(t *testing.T) {
	s := newBrokenSite(t)
	const wrong = "not-the-secret-key"
	s.setSecret(session, wrong)
	s.apply(manifest(tiny, tinySpec))
	s.expectCause(tiny, v1alpha1.ReasonStoreUnavailable, "credentials were refused", "check the keys")
	shown := s.kubectl("get", "qdd,events,jobs,pods", "-o=yaml") + s.kubectl("logs", "--ignore-errors", "--tail=-1", "-l=app.kubernetes.io/name=qdd")
	if strings.Contains(shown, wrong) {
		t.Error("the secret key shows in a status, event or log")
	}
	s.setSecret(session, os.Getenv("AWS_SECRET_ACCESS_KEY"))
	s.expectRecovery()
}

func TestCauseUnschedulable(t *testing.T) {
	s := newBrokenSite(t)
	s.apply(manifest(tiny, tinySpec+", execution: {resources: {requests: {cpu: 1000}}}"))
	s.expectCause(tiny, v1alpha1.ReasonUnschedulable, "Insufficient cpu", "spec.execution")
	s.apply(manifest(tiny, tinySpec))
	s.expectRecovery()
}

func TestCauseMissingAndFailedInput(t *testing.T) {
	s := newBrokenSite(t)
	model := v1alpha1.ID{Kind: v1alpha1.KindEnergyModel, Name: "model"}
	training := manifest(model, "datasetRef: {name: tiny}, training: {epochs: 2}")
	s.apply(training)
	s.expectCause(model, v1alpha1.ReasonInputMissing, "spec.datasetRef", "CircuitDataset/tiny", "create it")

	// No circuit reaches this window, and only a worker can find that out.
	s.apply(manifest(tiny, tinySpec+", window: {max: -100, maxAttempts: 2}"))
	s.eventually("the dataset has stalled", func() bool { return s.get(tiny).State().Cursor.FailedJob != "" })
	s.expectCause(model, v1alpha1.ReasonInputFailed, "CircuitDataset/tiny", "mend it")

	s.apply(manifest(tiny, tinySpec))
	s.matchLaptop(manifest(tiny, tinySpec)+training, s.bucket(session), v1alpha1.ReasonInputFailed)
}
