//go:build e2e

package e2e

import (
	"testing"

	policyv1 "k8s.io/api/policy/v1"

	"qdd.dev/qdd/api/v1alpha1"
)

// wide is the dataset that every fault disturbs.
var wide = dataset("wide")

// survive runs a fault while two pods are in the middle of a stage, and then
// requires the rows of an undisturbed run.
func survive(t *testing.T, fault func(*site), values ...string) {
	t.Parallel()
	s := newSite(t, values...)
	s.gate.slow.Store(true)
	s.apply(manifest(wide, wideSpec))
	s.eventually("two pods are mid-shard, and the status shows progress", func() bool {
		return s.isMidStage() && s.get(wide).State().Progress.Done > 0
	})
	fault(s)
	s.gate.slow.Store(false)
	s.matchLaptop(manifest(wide, wideSpec), s.bucket(session))
	s.eventually("Jobs, pods and plans are cleaned up", s.isClean)
}

func (s *site) isMidStage() bool { return len(s.running("worker")) == 2 && s.gate.writing.Load() >= 2 }

// requireUnfinished fails a test whose fault came too late to disturb anything.
func (s *site) requireUnfinished() {
	s.Helper()
	if s.get(wide).State().CompletionTime != nil {
		s.Fatal("the dataset was finished before the fault was")
	}
}

func TestFaultWorkersDeletedAndEvicted(t *testing.T) {
	survive(t, func(s *site) {
		workers := s.running("worker")
		s.check(cluster.Delete(s.Context(), &workers[0]))
		s.check(cluster.SubResource("eviction").Create(s.Context(), &workers[1], &policyv1.Eviction{}))
		s.requireUnfinished()
	})
}

func TestFaultSuspendAndResume(t *testing.T) {
	survive(t, func(s *site) {
		s.setExecution(wide, `{"suspend":true}`)
		s.awaitReason(wide, v1alpha1.ReasonSuspended)
		s.eventually("the pods have stopped", func() bool { return s.isClean() && s.gate.writing.Load() == 0 })
		shards := s.get(wide).State().Progress.Shards
		s.gate.slow.Store(false)
		s.setExecution(wide, `{"suspend":false}`)
		s.awaitReady(wide)
		// Each of the two pods may have been stopped in the middle of a write.
		if written := s.gate.written.Load(); written > shards+2 {
			s.Errorf("%d shards were written for a dataset of %d", written, shards)
		}
	})
}
