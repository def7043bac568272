//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/store"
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
	s.eventually("the status shows progress", func() bool { return s.get(wide).State().Progress.Done > 0 && s.gate.written.Load() > 0 })
	s.awaitWorkers()
	fault(s)
	s.gate.slow.Store(false)
	s.matchLaptop(manifest(wide, wideSpec), s.bucket(session))
	s.eventually("Jobs, pods and plans are cleaned up", s.isClean)
}

// awaitWorkers returns the stage's two pods, once both are writing a shard.
func (s *site) awaitWorkers() (workers []corev1.Pod) {
	s.Helper()
	s.eventually("two pods are mid-shard", func() bool {
		workers = s.running("worker")
		return len(workers) == 2 && s.gate.writing.Load() >= 2
	})
	return workers
}

// requireUnfinished fails a test whose fault came too late to disturb anything.
func (s *site) requireUnfinished() {
	s.Helper()
	if s.get(wide).State().CompletionTime != nil {
		s.Fatal("the dataset was finished before the fault was")
	}
}

func TestFaultWorkersDeletedAndEvicted(t *testing.T) {
	survive(t, func(s *site) {
		workers := s.awaitWorkers()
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
		st, err := store.Open(s.Context(), s.bucket(session))
		s.check(err)
		defer st.Close()
		kept, err := st.Artifact(s.get(wide).State().Artifact).List(s.Context())
		s.check(err)
		if !slices.ContainsFunc(kept, func(name string) bool { return strings.HasSuffix(name, ".parquet") }) {
			s.Errorf("no shard was kept: %v", kept)
		}

		s.gate.offered.Clear()
		s.gate.slow.Store(false)
		s.setExecution(wide, `{"suspend":false}`)
		s.awaitReady(wide)
		for _, name := range kept {
			if _, again := s.gate.offered.Load(name); again {
				s.Errorf("%s was computed again", name)
			}
		}
	})
}
