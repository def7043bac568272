// Package report writes one HTML page about some artifacts, which needs no
// network and no other file.
//
// It reads results and the small tables of runs, never a dataset's rows, so the
// size of a dataset costs nothing.
package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/version"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
	"qdd.dev/qdd/pkg/task"
)

// subject is a finished artifact, and the section that is being written on it.
type subject struct {
	*section
	artifact store.Artifact
	plan     *plan.Plan
	qubits   int
}

// builder gathers the sections, and what the comparisons between them need.
type builder struct {
	sections []*section
	runs     []run
}

// kindOrder puts results before what they were computed from.
var kindOrder = []string{v1alpha1.KindDreamRun, v1alpha1.KindHyperSearch, v1alpha1.KindEnergyModel, v1alpha1.KindCircuitDataset}

// Write reports on at least one finished artifact. Each comes after its own inputs.
func Write(ctx context.Context, w io.Writer, s *store.Store, entries store.Catalog) error {
	var b builder
	for _, e := range entries {
		if err := b.add(ctx, s.Artifact(e.Prefix), e); err != nil {
			return err
		}
	}
	slices.SortStableFunc(b.sections, func(x, y *section) int { return slices.Index(kindOrder, x.Kind) - slices.Index(kindOrder, y.Kind) })
	sections := append(comparisons(b.runs), b.sections...)
	for _, s := range sections {
		s.reword()
	}
	return page{Title: "qdd report: " + b.sections[0].Name, Version: version.Version, Sections: sections}.write(w)
}

func (b *builder) add(ctx context.Context, a store.Artifact, e store.Entry) error {
	p, err := task.ReadPlan(ctx, a)
	if err != nil {
		return err
	}
	a, quantity, err := task.OpenResult(ctx, a)
	if err != nil {
		return err
	}
	// The plan counts only qubits that are simulated.
	var size struct{ Qubits int }
	if err := a.ReadJSON(ctx, store.ResultFile, &size); err != nil {
		return err
	}
	s := subject{artifact: a, plan: p, qubits: size.Qubits, section: &section{
		ID:     e.Kind() + "-" + e.Fingerprint(),
		Kind:   p.Kind,
		Name:   cmp.Or(strings.Join(e.Names, ", "), fmt.Sprintf("%.10s", e.Fingerprint())),
		Prefix: e.Prefix,
	}}
	for _, earlier := range b.sections {
		if slices.Contains(e.Inputs, earlier.Prefix) {
			s.Inputs = append(s.Inputs, earlier)
		}
	}
	s.objective = objectiveOf(quantity, p, s.Inputs)
	b.sections = append(b.sections, s.section)
	switch {
	case p.Dataset != nil:
		return s.dataset(ctx)
	case p.Model != nil:
		return s.model(ctx)
	case p.HyperSearch != nil:
		return s.hyperSearch(ctx)
	case p.Paper != nil:
		return b.addRun(s.paper(ctx))
	case p.Search != nil && p.Search.Sweep != nil:
		return s.sweep(ctx)
	case p.Search != nil:
		return b.addRun(s.search(ctx))
	}
	return fmt.Errorf("%s is of a kind that this program cannot report on: upgrade qdd", e.Prefix)
}

func (b *builder) addRun(r run, err error) error {
	if len(r.front) > 0 {
		b.runs = append(b.runs, r)
	}
	return err
}

func (s subject) result(ctx context.Context, result any) error {
	return s.artifact.ReadJSON(ctx, store.ResultFile, result)
}
