package main

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"qdd.dev/qdd/internal/handoff"
	"qdd.dev/qdd/internal/manifest"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
)

func TestExitCodes(t *testing.T) {
	for err, want := range map[error]int{
		plan.Invalidf("spec", "bad"): handoff.ExitBadInput,
		plan.Failf("hopeless"):       handoff.ExitFailure,
		&store.VersionError{}:        handoff.ExitFailure,
		&store.UnavailableError{}:    handoff.ExitStore,
		errors.New("other"):          handoff.ExitCrash,
	} {
		if got := exitCode(fmt.Errorf("wrapped: %w", err)); got != want {
			t.Errorf("%T exits with %d, want %d", err, got, want)
		}
	}
}

func TestBadStoreURLIsTheStoresFault(t *testing.T) {
	for _, location := range []string{"", "s3://key:hidden@bucket", "ftp://bucket"} {
		t.Setenv("QDD_STORE", location)
		err := withStore(t.Context(), func(*store.Store) error { return nil })
		if exitCode(err) != handoff.ExitStore || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%q gives %v", location, err)
		}
	}
}

func TestPodsShareAStage(t *testing.T) {
	s, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := widePlan(t)
	var log bytes.Buffer
	pod := func(index, pods int) handoff.Report {
		w := worker{order: handoff.Order{Name: "wide", Pods: pods, Parallelism: 2}, index: index, plan: p, log: &log}
		if err := w.work(t.Context(), s); err != nil {
			t.Fatal(err)
		}
		return w.report
	}

	stage := pod(0, 1).Answer.Stage
	if stage == nil || stage.Pods < 2 || stage.Done != 0 || log.Len() > 0 {
		t.Fatalf("a lone pod must leave a wide stage to others, and got %+v", stage)
	}
	half := stage.Shards / 2
	if r := pod(1, 2); r.Answer.Stage.Done != half || int(r.Computed) != half || r.Found != 0 {
		t.Errorf("the first of two pods reports %+v and %+v", r, r.Answer.Stage)
	}
	if line, _, _ := strings.Cut(log.String(), "\n"); !strings.Contains(line, stage.Name) {
		t.Errorf("the log starts with %q", line)
	}
	if r := pod(0, 2); r.Answer.Stage != nil || r.Found != half || r.Answer.Summary.BestEnergy == nil {
		t.Errorf("the last pod must publish, and reports %+v", r)
	}
	if prefix, err := s.Named(t.Context(), p.Kind, "wide"); prefix != p.Prefix() {
		t.Errorf("the name means %q (%v), want %s", prefix, err, p.Prefix())
	}
	if r := pod(1, 2); r.Answer.Stage != nil || r.Computed != 0 {
		t.Errorf("a late pod must add nothing, and reports %+v", r)
	}
}

// widePlan is reckoned to be worth several pods, yet it is quick.
func widePlan(t *testing.T) *plan.Plan {
	var set manifest.Set
	if err := set.Read("", `{apiVersion: qdd.dev/v1alpha1, kind: CircuitDataset, metadata: {name: wide},
  spec: {hamiltonian: {tfim: {qubits: 7}}, size: 24, window: {max: 100}, vqe: {restarts: 500, maxIterations: 1}}}`); err != nil {
		t.Fatal(err)
	}
	steps, err := set.Steps(nil)
	if err != nil {
		t.Fatal(err)
	}
	return steps[0].Plan
}
