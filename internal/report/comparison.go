package report

import (
	"fmt"
	"slices"

	"qdd.dev/qdd/internal/report/chart"
)

// problem tells apart the runs whose energies cannot be compared.
func (r run) problem() string {
	if quantity := r.objective.quantity; !quantity.IsEnergy() {
		return fmt.Sprintf("%s, by %s", several(r.qubits, "qubit"), quantity)
	}
	return fmt.Sprintf("%s, exact energy %s, mean-field energy %s", several(r.qubits, "qubit"), optional(r.GroundEnergy, energy), optional(r.MeanFieldEnergy, energy))
}

// comparisons returns a section for each problem that has several runs.
func comparisons(runs []run) (sections []*section) {
	for len(runs) > 0 {
		first := runs[0]
		isRival := func(r run) bool { return r.problem() == first.problem() && r.objective == first.objective }
		rivals := slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return !isRival(r) })
		runs = slices.DeleteFunc(slices.Clone(runs), isRival)
		if len(rivals) > 1 {
			sections = append(sections, compare(rivals))
		}
	}
	return sections
}

func compare(runs []run) *section {
	s := &section{
		ID: "compare-" + runs[0].ID, Kind: "Comparison", Name: several(len(runs), "run"),
		Lead: "The runs on one problem: " + runs[0].problem() + ".", objective: runs[0].objective,
	}
	t := &table{Head: []string{"Run", "Strategy", "Labels", "Best energy", "Above exact", "CNOTs", "Gates", "Depth"}, Text: 2}
	var fronts, progress []chart.Series
	for i, r := range runs {
		best := r.best()
		t.add(r.Name, r.strategy, count(r.labels), energy(best.Energy), r.text(best.Energy), count(best.CNOTs), count(best.Gates), count(best.Depth))
		fronts = append(fronts, r.frontSeries(r.Name, i%chart.Colours)...)
		if len(r.progress) > 0 {
			progress = append(progress, r.progressSeries(r.Name, i%chart.Colours))
		}
	}
	s.add(card{Title: "Best circuits", Caption: "Runs may differ in their gates, constraints and budgets.", Wide: true, Table: runs[0].trim(t)})
	if papers := slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r.paper == nil }); len(papers) > 1 {
		s.comparePapers(papers)
	}
	frontChart := runs[0].gauge.chart(cnotsAxis, fronts...)
	frontChart.Wide = len(progress) == 0
	s.chart("Fronts", "Lower and further left is better.", frontChart)
	if len(progress) > 0 {
		s.chart("Progress", "Each search’s best circuit so far.", runs[0].gauge.chart(labelsAxis, progress...))
	}
	return s
}
