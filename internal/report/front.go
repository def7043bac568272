package report

import (
	"fmt"
	"slices"

	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/task"
)

// finestError is where a logarithmic axis ends: below it is only rounding.
const finestError = 1e-13

var (
	cnotsAxis  = chart.Axis{Label: "CNOTs", Whole: true, Zero: true}
	errorAxis  = chart.Axis{Label: "energy above exact", Log: true}
	labelsAxis = chart.Axis{Label: "labels, the dataset’s included", Whole: true}
)

// gauge plots energies as errors where the exact one is known, and otherwise as they are.
type gauge task.References

func (g gauge) of(e float64) float64 {
	if g.GroundEnergy == nil {
		return e
	}
	return max(e-*g.GroundEnergy, finestError)
}

func (g gauge) text(e float64) string {
	if !hasExact(task.References(g)) {
		return unknown
	}
	return short(e - *g.GroundEnergy)
}

func (g gauge) describe(e float64) string {
	if !hasExact(task.References(g)) {
		return "Energy " + energy(e)
	}
	return fmt.Sprintf("Energy %s, %s", energy(e), aboveExact(task.References(g), e))
}

// trim drops a table's distances from the exact energy, if there is none.
func (g gauge) trim(t *table) *table {
	if at := slices.Index(t.Head, "Above exact"); !hasExact(task.References(g)) {
		t.Head = slices.Delete(t.Head, at, at+1)
		for i := range t.Rows {
			t.Rows[i].Cells = slices.Delete(t.Rows[i].Cells, at, at+1)
		}
	}
	return t
}

func (g gauge) chart(x chart.Axis, series ...chart.Series) chart.Chart {
	c := chart.Chart{X: x, Y: chart.Axis{Label: "energy"}, Series: series}
	if g.GroundEnergy != nil {
		c.Y = errorAxis
	}
	if g.MeanFieldEnergy != nil {
		c.YRules = []chart.Rule{{Label: "mean field", At: g.of(*g.MeanFieldEnergy)}}
	}
	return c
}

// run is what every DreamRun has, whatever its strategy.
type run struct {
	*section
	gauge
	qubits   int
	strategy string
	labels   int64
	front    []task.Design
	// The strategy Paper has its result here, and the others their progress.
	paper    *task.PaperResult
	progress []task.ProgressRow
}

func (r run) best() task.Design { return r.front[len(r.front)-1] }

func (r run) frontSeries(label string, colour int) []chart.Series {
	steps := chart.Series{Style: chart.Steps, Colour: colour}
	for _, d := range r.front {
		steps.Add(float64(d.CNOTs), r.of(d.Energy))
	}
	return []chart.Series{steps, {Label: label, Style: chart.Dots, Colour: colour, X: steps.X, Y: steps.Y}}
}

func (r run) progressSeries(label string, colour int) chart.Series {
	steps := chart.Series{Label: label, Style: chart.Steps, Colour: colour}
	for _, p := range r.progress {
		steps.Add(float64(p.Labels), r.of(p.Energy))
	}
	return steps
}

func (r run) bestFacts() {
	best := r.best()
	r.fact("Best energy", energy(best.Energy), aboveExact(task.References(r.gauge), best.Energy))
	r.secondFact(best)
	r.fact("Its CNOTs", count(best.CNOTs), fmt.Sprintf("%s, depth %d", several(best.Gates, "gate"), best.Depth))
}
