//go:build e2e && faults

package e2e

import (
	"os"
	"testing"

	"qdd.dev/qdd/api/v1alpha1"
)

func TestSlowCauseBadImage(t *testing.T) {
	s := newBrokenSite(t)
	// The new operator cannot start either, so the old one stays at work.
	s.upgrade("image.tag=missing,image.pullPolicy=Never")
	s.apply(manifest(tiny, tinySpec))
	s.expectCause(tiny, v1alpha1.ReasonImageUnavailable, "qdd:missing", "load it")
	s.helm("rollback", "qdd")
	s.expectRecovery()
}

func TestSlowCauseMissingBucket(t *testing.T) {
	s := newBrokenSite(t)
	s.setSecret(s.namespace, os.Getenv("AWS_SECRET_ACCESS_KEY"))
	s.apply(manifest(tiny, tinySpec))
	s.expectCause(tiny, v1alpha1.ReasonStoreUnavailable, "bucket does not exist", "create it")
	s.check(createBucket(t.Context(), s.namespace))
	s.matchLaptop(manifest(tiny, tinySpec), s.bucket(s.namespace))
}

func TestSlowCauseMissingVolume(t *testing.T) {
	s := newBrokenSite(t)
	s.upgrade("store.secretName=,store.volume.existingClaim=absent")
	s.apply(manifest(tiny, tinySpec))
	s.expectCause(tiny, v1alpha1.ReasonVolumeUnavailable, `"absent" not found`, "exist and bind")
	s.helm("rollback", "qdd")
	s.expectRecovery()
}

func TestSlowCauseQuota(t *testing.T) {
	s := newBrokenSite(t)
	s.kubectl("create", "quota", "tight", "--hard=requests.memory=200Mi")
	s.kubectl("wait", "resourcequota/tight", "--for=jsonpath={.status.used}", "--timeout", patience.String())
	s.apply(manifest(tiny, tinySpec))
	s.expectCause(tiny, v1alpha1.ReasonQuotaExceeded, "exceeded quota: tight", "raise")
	s.kubectl("delete", "quota", "tight")
	s.expectRecovery()
}

func TestSlowCauseOutOfMemory(t *testing.T) {
	s := newBrokenSite(t)
	// The small pod can hold three qubits, but not a shard's rows as well.
	const spec = "hamiltonian: {tfim: {qubits: 3}}, size: 6000, circuits: {depth: {min: 40, max: 40}}, vqe: {restarts: 0, maxIterations: 1}"
	s.apply(manifest(tiny, spec+", execution: {resources: {limits: {memory: 14Mi}}}"))
	s.expectCause(tiny, v1alpha1.ReasonOutOfMemory, "killed", "14Mi", "raise spec.execution.resources.limits.memory")
	s.apply(manifest(tiny, spec))
	s.matchLaptop(manifest(tiny, spec), s.bucket(session))
}

func TestSlowCauseDeadlineThenRetry(t *testing.T) {
	s := newBrokenSite(t)
	s.kubectl("delete", "secret", "store")
	s.apply(manifest(tiny, tinySpec+", execution: {deadline: 1s}"))
	s.expectCause(tiny, v1alpha1.ReasonDeadlineExceeded, "raise spec.execution.deadline")
	s.eventually("the pods have stopped", s.isClean)

	step := s.get(tiny).State().Cursor.Step
	s.kubectl("annotate", tiny.String(), v1alpha1.RetryAnnotation+"=1")
	s.eventually("the retry has had its own deadline", func() bool {
		cursor := s.get(tiny).State().Cursor
		return cursor.Step > step && cursor.FailedJob != ""
	})

	s.setSecret(session, os.Getenv("AWS_SECRET_ACCESS_KEY"))
	s.setExecution(tiny, `{"deadline":"1h"}`)
	s.expectRecovery()
}
