package report

import (
	"slices"

	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/task"
)

const (
	reachTitle   = "Expressibility (the paper’s Table 2)"
	reachCaption = "Means over the dreams. KL is the divergence from Haar-random states, so −ln KL grows with expressibility, " +
		"and is our reading of the paper’s figure. Entanglement is Meyer–Wallach’s, from 0 to 1."
	// listed is how many edits and patterns are shown.
	listed = 9
)

// interpretation shows what the dreams did to their circuits.
func (s subject) interpretation(d dreams) {
	s.chart("Gates along the dreams", "The mean number in a circuit."+d.sampled(), chart.Chart{
		X: stepAxis, Y: chart.Axis{Label: "gates", Zero: true},
		Series: []chart.Series{
			d.mean(func(s task.StepRow) float64 { return float64(s.RotationsX) }, "X rotations", 1),
			d.mean(func(s task.StepRow) float64 { return float64(s.RotationsY) }, "Y rotations", 0),
			d.mean(func(s task.StepRow) float64 { return float64(s.RotationsZ) }, "Z rotations", 2),
			d.mean(func(s task.StepRow) float64 { return float64(s.Entanglers) }, "entanglers", 6),
		},
	})
	changes := &table{Head: []string{"", "Initial", "Best", "Final", "Change"}, Text: 1}
	for _, c := range d.Interpretation.Changes {
		changes.add(c.Name, fixed(c.Initial, 1), fixed(c.Best, 1), fixed(c.Final, 1), signedFixed(c.Final-c.Initial, 1))
	}
	s.add(card{Title: "What changed", Caption: "Means over each dream’s first, best and last circuit.", Table: changes})

	effects, title := slices.Clone(d.Interpretation.Edits), "Edits that lowered the energy most"
	if d.Metrics == nil {
		title = "Edits that lowered the prediction most"
		if d.Settings.Target > d.Predictions.MeanInitialPrediction {
			title = "Edits that raised the prediction most"
			slices.Reverse(effects)
		}
	}
	edits := &table{Head: []string{"Edit", "Times", "Lowered", "Raised", "Total change"}, Text: 1}
	for _, e := range effects[:min(len(effects), listed)] {
		edits.add(e.Edit, count(e.Count), count(e.Lowered), count(e.Raised), signed(e.TotalChange))
	}
	s.add(card{Title: title, Caption: "The edits of one step share its change equally.", Table: edits})

	patterns := &table{Head: []string{"Pattern", "Dreams", "Control", "Score"}, Text: 1}
	for _, p := range d.Interpretation.Patterns[:min(len(d.Interpretation.Patterns), listed)] {
		patterns.add(p.Name, fixed(p.Dreamed, 2), fixed(p.Control, 2), fixed(p.Score, 1))
	}
	s.add(card{
		Title: "Patterns that the best circuits favour", Table: patterns,
		Caption: "The mean number in a circuit, and the excess in standard errors. Chance alone gives scores of up to about 3.",
	})

	if c := d.Interpretation.Reach; c != nil {
		reach := &table{Head: []string{"Over " + several(c.Dreams, "dream"), "Initial", "Final"}, Text: 1}
		reach.add("Expressibility, −ln KL", short(c.Initial.NegLogKL), short(c.Final.NegLogKL))
		reach.add("KL", short(c.Initial.KL), short(c.Final.KL))
		reach.add("Entanglement", short(c.Initial.Entanglement), short(c.Final.Entanglement))
		s.add(card{Title: reachTitle, Caption: reachCaption, Table: reach})
	}
}
