package report

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/task"
)

func (s subject) dataset(ctx context.Context) error {
	var r task.DatasetResult
	if err := s.result(ctx, &r); err != nil {
		return err
	}
	s.Lead = s.datasetLead(r)
	label := cmp.Or(r.Property, "energy")
	s.fact("Lowest "+label, energy(r.Minimum), aboveExact(r.References, r.Minimum))
	s.fact("Mean "+label, energy(r.Mean), "highest "+energy(r.Maximum))
	if r.PercentBelowMeanField != nil {
		s.fact("Below mean field", percent(*r.PercentBelowMeanField), optional(r.PercentTiedWithMeanField, percent)+" tie with it")
	}
	s.referenceFacts(r.References)

	bins := chart.Series{Style: chart.Bins, X: r.Histogram.Edges}
	for _, n := range r.Histogram.Counts {
		bins.Y = append(bins.Y, float64(n))
	}
	s.chart("Labels", "", chart.Chart{
		X: chart.Axis{Label: label}, Y: chart.Axis{Label: "circuits", Zero: true, Whole: true},
		Series: []chart.Series{bins}, XRules: referenceRules(r.References), Wide: true,
	})
	if r.Best != nil {
		s.design("The dataset’s best circuit", *r.Best)
	}
	return nil
}

func (s subject) datasetLead(r task.DatasetResult) string {
	recipe := s.plan.Dataset
	origin := "random circuit"
	if recipe.Source != nil {
		origin = "given circuit"
	}
	lead := fmt.Sprintf("%s on %s, from the gates %s", several(r.Rows, origin), several(r.Qubits, "qubit"), strings.Trim(fmt.Sprintf("%v", r.Gates), "[]"))
	if len(r.Prefix) > 0 {
		lead += ", after a prefix of " + several(len(r.Prefix), "gate")
	}
	switch {
	case r.Property != "":
		return lead + ", labelled by their owner."
	case recipe.Window != nil:
		return fmt.Sprintf("%s: those of %s whose VQE energy fell in a window.", lead, count(r.Labels))
	}
	return lead + ", each labelled with its VQE energy."
}
