package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/manifest"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
	"qdd.dev/qdd/pkg/task"
)

// longRun is the least time that is worth announcing before a run.
const longRun = 30 * time.Second

// executor runs manifests on this machine, as the operator does on a cluster.
type executor struct {
	store    *store.Store
	runner   *task.Runner
	progress *progress
}

// outcome is one finished resource.
type outcome struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Artifact is the key prefix, and Result is its result.json.
	Artifact string          `json:"artifact"`
	Result   json.RawMessage `json:"result"`

	summary v1alpha1.Summary
}

func newExecutor(cmd *cobra.Command, s *store.Store, workers int) *executor {
	p := newProgress(cmd.ErrOrStderr())
	return &executor{
		store:    s,
		runner:   task.NewRunner(s, task.Options{Workers: workers, Memory: usableMemory(), Progress: p.update}),
		progress: p,
	}
}

// check plans every resource and refuses any bad input. It writes nothing.
func (e *executor) check(ctx context.Context, set *manifest.Set) ([]manifest.Step, error) {
	steps, err := set.Steps(func(id v1alpha1.ID) (*plan.Plan, error) { return e.earlier(ctx, id) })
	if err != nil {
		return nil, err
	}
	for _, step := range steps {
		if err := e.runner.Check(ctx, step.Plan); err != nil {
			return nil, step.Explain(err)
		}
	}
	return steps, nil
}

// earlier finds a resource that an earlier command ran into this store.
func (e *executor) earlier(ctx context.Context, id v1alpha1.ID) (p *plan.Plan, err error) {
	prefix, err := e.store.Named(ctx, id.Kind, id.Name)
	if err == nil {
		p, err = task.ReadPlan(ctx, e.store.Artifact(prefix))
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err == nil {
		e.progress.say("%s: not among the manifests, so using %s from the store", id, prefix)
	}
	return p, err
}

// run checks all the resources, and then computes each in turn.
func (e *executor) run(ctx context.Context, set *manifest.Set) ([]outcome, error) {
	steps, err := e.check(ctx, set)
	if err != nil {
		return nil, err
	}
	for _, step := range steps {
		estimate, err := e.runner.Estimate(ctx, step.Plan)
		if err != nil {
			return nil, err
		}
		if estimate.Seconds >= longRun.Seconds() {
			e.progress.say("%s: %s", step.ID, forecast(step.Plan, estimate))
		}
	}
	outcomes := make([]outcome, len(steps))
	for i, step := range steps {
		e.progress.begin(step)
		outcomes[i], err = e.complete(ctx, step)
		e.progress.end(err == nil)
		if _, bad := errors.AsType[*plan.InputError](err); bad {
			return nil, step.Explain(err)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", step.ID, err)
		}
	}
	return outcomes, nil
}

// forecast words an estimate, and says which way it is likely to be wrong.
func forecast(p *plan.Plan, e task.Estimate) string {
	bound := "roughly"
	switch {
	case e == task.Estimate{}:
		return "nothing is left to compute"
	case p.Dataset != nil && p.Dataset.Window != nil:
		bound = "at least"
	case p.Search != nil && p.Search.Budget.TargetError != nil:
		bound = "at most about"
	}
	return fmt.Sprintf("expect %s %s, and %s of memory", bound, roughly(max(1, e.Seconds)), humanize.Bytes(uint64(e.Bytes)))
}

func (e *executor) complete(ctx context.Context, step manifest.Step) (outcome, error) {
	o := outcome{Kind: step.Kind, Name: step.Name, Artifact: step.Plan.Prefix()}
	answer, err := e.runner.Complete(ctx, step.Plan)
	if err != nil {
		return o, err
	}
	o.summary = answer.Summary
	if err := e.store.SetName(ctx, o.Kind, o.Name, o.Artifact); err != nil {
		return o, err
	}
	return o, e.store.Artifact(o.Artifact).ReadJSON(ctx, store.ResultFile, &o.Result)
}
