package task_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
	"qdd.dev/qdd/pkg/task"
)

// shardedDataset is quick to label, since the generous restarts that give it
// several shards stop after one step each.
func shardedDataset(t *testing.T) *plan.Plan {
	t.Helper()
	return plansOf(t, resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 8}}, size: 120, vqe: {restarts: 20, maxIterations: 1}"))[0]
}

func firstStage(t *testing.T, r *task.Runner, p *plan.Plan) plan.Stage {
	t.Helper()
	answer, err := r.Advance(t.Context(), p)
	must(t, err)
	if answer.Stage == nil || answer.Stage.Shards < 4 {
		t.Fatalf("want a stage of several shards, got %+v", answer.Stage)
	}
	return *answer.Stage
}

func TestTheFilesDoNotDependOnHowTheWorkIsShared(t *testing.T) {
	p := shardedDataset(t)
	want := newBench(t).complete(1, p)
	newBench(t).complete(7, p).mustEqual(want)

	// Three pods, each of which is started twice at once.
	pods := newBench(t)
	stage := firstStage(t, pods.runner(1), p)
	var group sync.WaitGroup
	for pod := range 6 {
		group.Go(func() {
			if err := pods.runner(1).Run(t.Context(), p, stage, pod/2, 3); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if answer, err := pods.runner(1).Advance(t.Context(), p); err != nil || answer.Stage != nil {
		t.Fatalf("after the pods: %+v, %v", answer.Stage, err)
	}
	pods.mustEqual(want)
}

func TestAnInterruptedRunKeepsItsShards(t *testing.T) {
	p, b := shardedDataset(t), newBench(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := task.NewRunner(b.Store, task.Options{Workers: 1, Progress: func(now task.Progress) {
		if now.Done > 2 {
			cancel()
		}
	}}).Complete(ctx, p)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the cancellation", err)
	}
	if stage := firstStage(t, b.runner(1), p); stage.Done != 2 {
		t.Errorf("%d shards were kept, want 2", stage.Done)
	}
	b.complete(2, p).mustEqual(newBench(t).complete(2, p))
}

func TestAFinishedPlanRunsNothing(t *testing.T) {
	p := shardedDataset(t)
	b := newBench(t).complete(2, p)
	answer, err := task.NewRunner(b.Store, task.Options{Progress: func(task.Progress) { t.Error("a stage ran") }}).Complete(t.Context(), p)
	if err != nil || answer.Summary.Labels != 120 {
		t.Errorf("got %+v, %v", answer, err)
	}
}

func TestDamageIsMended(t *testing.T) {
	p := shardedDataset(t)
	want, b := newBench(t).complete(2, p), newBench(t).complete(2, p)
	for _, name := range []string{"part-00001.parquet", store.SpecFile, store.ResultFile} {
		for _, harm := range []func(string) error{
			os.Remove,
			func(path string) error { return os.Truncate(path, 100) },
			func(path string) error { return os.Truncate(path, 0) },
		} {
			must(t, harm(b.path(p, name)))
			b.complete(2, p).mustEqual(want)
		}
	}
}

func TestTooLittleMemoryIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	b := newBench(t)
	p := plansOf(t, resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 30}}"))[0]
	r := task.NewRunner(b.Store, task.Options{Memory: 8 << 30})
	_, advanceErr := r.Advance(t.Context(), p)
	for _, err := range []error{r.Check(t.Context(), p), advanceErr} {
		if _, bad := errors.AsType[*plan.InputError](err); !bad || !strings.Contains(err.Error(), "30 qubits need 32 GiB") {
			t.Errorf("got %v", err)
		}
	}
	if files := b.files(); len(files) > 0 {
		t.Errorf("%d files were written", len(files))
	}
}

func TestAnEstimateCountsTheThreadsThatFitInMemory(t *testing.T) {
	const state = 32 << 16
	b, p := newBench(t), plansOf(t, resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 16}}"))[0]
	roomy, err := task.NewRunner(b.Store, task.Options{Workers: 8}).Estimate(t.Context(), p)
	must(t, err)
	tight, err := task.NewRunner(b.Store, task.Options{Workers: 8, Memory: 3 * state / 2}).Estimate(t.Context(), p)
	must(t, err)
	if more := roomy.Bytes - tight.Bytes; more < 7*state || more > 14*state || !(roomy.Seconds > 0) || len(b.files()) > 0 {
		t.Errorf("got %+v and %+v", roomy, tight)
	}
}

func TestASlowerProcessLeavesNoScratch(t *testing.T) {
	p := shardedDataset(t)
	b := newBench(t)
	late := func() { must(t, b.Artifact(p.Prefix()).WriteBytes(t.Context(), store.Scratch+"late", []byte("x"))) }
	want := newBench(t).complete(2, p)
	for range 2 { // Before the result is published, and after.
		late()
		b.complete(2, p).mustEqual(want)
	}
}
