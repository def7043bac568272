package report

import (
	"cmp"
	"context"
	"fmt"

	"qdd.dev/qdd/pkg/dream"
	"qdd.dev/qdd/pkg/task"
)

const controlCaption = "The control uses no model: from the same starts it puts the same gates in random places, and spends as many labels."

// paper returns a run without a front if the dreams have only predictions.
func (s subject) paper(ctx context.Context) (run, error) {
	var p task.PaperResult
	if err := s.result(ctx, &p); err != nil {
		return run{}, err
	}
	r := run{section: s.section, gauge: gauge(p.References), qubits: p.Qubits, strategy: p.Strategy, labels: p.Labels, front: p.Front, paper: &p}
	d, err := s.readDreams(ctx, &p)
	if err != nil {
		return r, err
	}
	s.Lead = fmt.Sprintf("%s by the paper’s method on %s, each %s of descent towards a predicted %s of %s.",
		several(p.Dreams, "dream"), several(p.Qubits, "qubit"), several(p.Settings.Steps, "step"), d.quantity(), rounded(p.Settings.Target))

	if p.Metrics == nil {
		s.Lead += " No simulator can check this property, so every value below is a prediction."
		s.fact("Predicted "+p.Property+", at the start", short(p.Predictions.MeanInitialPrediction), "the mean over all dreams")
		s.fact("Predicted "+p.Property+", at the end", short(p.Predictions.MeanFinalPrediction), "the mean over all dreams")
		s.fact("Predicted nearer the target", percent(p.Predictions.PercentPredictedNearer), "of the dreams")
	} else {
		s.paperFacts(r)
	}
	if err := s.playDream(d); err != nil {
		return r, err
	}
	if p.Metrics != nil {
		s.add(card{Title: "Energies (the paper’s Table 1)", Caption: controlCaption, Table: energyTable(p)})
	}
	s.dreamCharts(d)
	s.interpretation(d)
	if p.Best != nil {
		s.chart("The front", "The lowest energy dreamed at each CNOT count that improves on fewer.", r.gauge.chart(cnotsAxis, r.frontSeries("", 0)...))
		s.design("The best circuit", *p.Best)
	}
	return r, nil
}

func (s subject) paperFacts(r run) {
	m, control := r.paper.Metrics, r.paper.Control
	s.fact("Lowest energy", energy(m.LowestMinimumEnergy), fmt.Sprintf("control %s\ndataset %s", energy(control.LowestMinimumEnergy), energy(m.DatasetMinimumEnergy)))
	if r.MeanFieldEnergy != nil {
		s.fact("Get below mean field", percent(m.PercentMinimumBelowMeanField),
			fmt.Sprintf("control %s\n%s start there", percent(control.PercentMinimumBelowMeanField), percent(m.PercentInitialBelowMeanField)))
	}
	s.fact("Mean displacement", signed(m.MeanDisplacement), "control "+signed(control.MeanDisplacement))
	s.referenceFacts(r.paper.References)
}

// measure is one of the paper's figures for a set of dreams.
type measure struct {
	name string
	of   func(dream.Metrics) string
	// headline measures are those that runs are compared by.
	headline, needsMeanField bool
}

var paperMeasures = []measure{
	{name: "Mean initial energy", of: func(m dream.Metrics) string { return energy(m.MeanInitialEnergy) }},
	{name: "Mean final energy", of: func(m dream.Metrics) string { return energy(m.MeanFinalEnergy) }},
	{name: "Mean minimum energy", of: func(m dream.Metrics) string { return energy(m.MeanMinimumEnergy) }},
	{name: "Lowest minimum energy", headline: true, of: func(m dream.Metrics) string { return energy(m.LowestMinimumEnergy) }},
	{name: "Mean displacement", headline: true, of: func(m dream.Metrics) string { return signed(m.MeanDisplacement) }},
	{name: "Largest fall", of: func(m dream.Metrics) string { return signed(m.LowestDisplacement) }},
	{name: "Energy decreased", of: func(m dream.Metrics) string { return percent(m.PercentDecreased) }},
	{name: "Start below mean field", headline: true, needsMeanField: true, of: func(m dream.Metrics) string { return percent(m.PercentInitialBelowMeanField) }},
	{name: "End below mean field", headline: true, needsMeanField: true, of: func(m dream.Metrics) string { return percent(m.PercentFinalBelowMeanField) }},
	{name: "Get below mean field", headline: true, needsMeanField: true, of: func(m dream.Metrics) string { return percent(m.PercentMinimumBelowMeanField) }},
	{name: "Only tie with mean field", needsMeanField: true, of: func(m dream.Metrics) string { return percent(m.PercentMinimumTiedWithMeanField) }},
}

func energyTable(p task.PaperResult) *table {
	t := &table{Head: []string{"", "Dreams", "Control"}, Text: 1}
	for _, m := range paperMeasures {
		if p.MeanFieldEnergy != nil || !m.needsMeanField {
			t.add(m.name, m.of(p.Metrics.Metrics), m.of(*p.Control))
		}
	}
	lowest := p.Metrics.DatasetMinimumEnergy
	t.add("Gain over the dataset’s lowest", signed(lowest-p.Metrics.LowestMinimumEnergy), signed(lowest-p.Control.LowestMinimumEnergy))
	t.add("Circuits labelled", count(p.DreamLabels), count(p.ControlLabels))
	return t
}

// comparePapers adds the paper's two tables, with a row for each run.
func (s *section) comparePapers(runs []run) {
	energies := &table{Head: []string{"Run", ""}, Text: 2}
	reach := &table{Head: []string{"Run", "−ln KL, initial", "final", "KL, initial", "final", "Entanglement, initial", "final"}, Text: 1}
	var shown []measure
	for _, m := range paperMeasures {
		if m.headline && (runs[0].MeanFieldEnergy != nil || !m.needsMeanField) {
			shown, energies.Head = append(shown, m), append(energies.Head, m.name)
		}
	}
	for _, r := range runs {
		dreams, control := row{Cells: []string{r.Name, "dreams"}}, row{Cells: []string{"", "control"}, Class: "muted"}
		for _, m := range shown {
			dreams.Cells, control.Cells = append(dreams.Cells, m.of(r.paper.Metrics.Metrics)), append(control.Cells, m.of(*r.paper.Control))
		}
		energies.Rows = append(energies.Rows, dreams, control)
		if c := r.paper.Interpretation.Reach; c != nil {
			reach.add(r.Name, short(c.Initial.NegLogKL), short(c.Final.NegLogKL), short(c.Initial.KL), short(c.Final.KL), short(c.Initial.Entanglement), short(c.Final.Entanglement))
		}
	}
	s.add(card{Title: "Energies (the paper’s Table 1)", Caption: controlCaption, Wide: true, Table: energies})
	if len(reach.Rows) > 0 {
		s.add(card{Title: reachTitle, Caption: reachCaption, Wide: true, Table: reach})
	}
}

// quantity names what the dreams are about.
func (d dreams) quantity() string { return cmp.Or(d.Property, "energy") }
