package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"qdd.dev/qdd/internal/handoff"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
	"qdd.dev/qdd/pkg/task"
)

// logInterval is the least time between two lines on one stage's progress.
const logInterval = time.Second

// worker is one pod of a Job.
type worker struct {
	order handoff.Order
	index int
	plan  *plan.Plan
	log   io.Writer

	report handoff.Report
	logged time.Time
	// starting is set until the stage's first progress, which gives the shards found.
	starting bool
}

// run does the pod's work, and leaves a report however that ends.
func run(ctx context.Context) error {
	w := &worker{log: os.Stdout}
	err := w.readOrder()
	if err == nil {
		err = withStore(ctx, func(s *store.Store) error { return w.work(ctx, s) })
	}
	if err != nil {
		w.report.Error = err.Error()
	}
	line, encodeErr := w.report.Encode()
	return errors.Join(err, encodeErr, os.WriteFile(corev1.TerminationMessagePathDefault, line, 0o644))
}

func (w *worker) readOrder() (err error) {
	if err := json.Unmarshal([]byte(os.Getenv(handoff.OrderVariable)), &w.order); err != nil {
		return fmt.Errorf("read %s: %w", handoff.OrderVariable, err)
	}
	if w.index, err = strconv.Atoi(os.Getenv("JOB_COMPLETION_INDEX")); err != nil {
		return fmt.Errorf("read JOB_COMPLETION_INDEX: %w", err)
	}
	packed, err := os.Open(filepath.Join(handoff.PlanFolder, handoff.PlanFile))
	if err != nil {
		return err
	}
	defer packed.Close()
	w.plan, err = handoff.UnpackPlan(packed)
	return err
}

// work asks the store what is next both before and after each run. Before, so
// that a late or repeated pod adds nothing to a stage that is over. After, so
// that the last pod of a stage saves the operator a pod to ask with.
func (w *worker) work(ctx context.Context, s *store.Store) error {
	runner := task.NewRunner(s, task.Options{Memory: w.order.Memory, Progress: w.progress})
	for hasRun := false; ; hasRun = true {
		answer, err := runner.Advance(ctx, w.plan)
		if err != nil {
			return err
		}
		w.report.Answer = &answer
		if answer.Stage == nil {
			return s.SetName(ctx, w.plan.Kind, w.order.Name, w.plan.Prefix())
		}
		if !w.order.Covers(*answer.Stage) || hasRun && w.order.Pods > 1 {
			return nil
		}
		w.starting = true
		if err := runner.Run(ctx, w.plan, *answer.Stage, w.index, w.order.Pods); err != nil {
			return err
		}
	}
}

func (w *worker) progress(p task.Progress) {
	if p.Plan.Prefix() != w.plan.Prefix() { // An input is being mended.
		return
	}
	if w.starting {
		w.report.Found, w.logged, w.starting = int(p.Done), time.Time{}, false
	}
	w.report.Computed, w.report.Note = p.Done-float64(w.report.Found), p.Note
	if time.Since(w.logged) < logInterval {
		return
	}
	w.logged = time.Now()
	if line, err := w.report.Encode(); err == nil {
		_, _ = w.log.Write(line) // The work matters more than its log.
	}
}
