package task_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
	"qdd.dev/qdd/pkg/task"
)

var quickModel = energyModel("training: {layers: [8], epochs: 3}")

func paperRun(name, spec string) string {
	return resource("DreamRun", name, "modelRef: {name: m}, strategy: Paper, "+spec)
}

func circuitOf(t *testing.T, text string) qcirc.Circuit {
	t.Helper()
	c, err := qcirc.Parse(text)
	must(t, err)
	return c
}

func TestAPaperResultFollowsFromItsTables(t *testing.T) {
	plans := plansOf(t, smallIsing+quickModel+paperRun("r", "dreams: 10, steps: 15"))
	b := newBench(t).complete(2, plans...)
	r := resultOf[task.PaperResult](b, plans[2])
	known := map[string]float64{}
	for _, row := range rowsOf[task.DatasetRow](b, plans[0], "*.parquet") {
		known[row.Circuit] = row.Label
	}

	evaluator := sim.NewEnergy(pauli.Ising(pauli.Lattice{Qubits: 3}, 1, 1)).NewEvaluator()
	minima, labels := make([]float64, 10), int64(300)
	for _, row := range rowsOf[task.StepRow](b, plans[2], "steps-*") {
		for text, energy := range map[string]float64{row.Circuit: *row.Energy, row.ControlCircuit: *row.ControlEnergy} {
			if want := evaluator.Evaluate(circuitOf(t, text), nil); math.Abs(energy-want) > 1e-10 {
				t.Errorf("%s has the energy %g, not %g", text, want, energy)
			}
		}
		if label, ok := known[row.Circuit]; row.Step == 0 && (!ok || label != *row.Energy || row.KL == nil) {
			t.Errorf("the start %+v is not the dataset's", row)
		}
		for _, labelled := range []bool{row.Labelled, row.ControlLabelled} {
			if labelled {
				labels++
			}
		}
		minima[row.Dream] = min(minima[row.Dream], *row.Energy)
	}

	var below, displacement float64
	for i, row := range rowsOf[task.DreamRow](b, plans[2], "dreams-*") {
		if row.Dream != i || *row.MinimumEnergy != minima[i] {
			t.Errorf("row %d is %+v, want the minimum %g", i, row, minima[i])
		}
		if displacement += (*row.FinalEnergy - *row.InitialEnergy) / 10; minima[i] < *r.MeanFieldEnergy-1e-6 {
			below += 10
		}
	}
	m := r.Metrics
	if m.LowestMinimumEnergy != slices.Min(minima) || m.PercentMinimumBelowMeanField != below || math.Abs(m.MeanDisplacement-displacement) > 1e-12 {
		t.Errorf("the metrics are %+v, want %g%% below and a displacement of %g", m, below, displacement)
	}
	if r.Best.Energy != minima[r.BestDream] || r.Best.Energy != m.LowestMinimumEnergy || r.Labels != labels || r.DreamLabels < 20 || r.Settings.Target >= m.DatasetMinimumEnergy {
		t.Errorf("the result is %+v, want %d labels", r, labels)
	}
	for i, d := range r.Front[1:] {
		if d.CNOTs <= r.Front[i].CNOTs || d.Energy >= r.Front[i].Energy {
			t.Errorf("the front is %+v", r.Front)
		}
	}
}

func TestDreamsStartWhereTheyAreTold(t *testing.T) {
	const brief = "steps: 1, dreams: 3, "
	fixed := strings.NewReplacer("name: d", "name: fixed", "circuits: {", "circuits: {meanField: Fixed, ").Replace(smallIsing)
	plans := plansOf(t, smallIsing+fixed+quickModel+
		resource("EnergyModel", "other", "datasetRef: {name: fixed}, training: {layers: [8], epochs: 1}")+
		paperRun("own", brief)+
		resource("DreamRun", "borrowed", "modelRef: {name: other}, strategy: Paper, "+brief+"start: {datasetRef: {name: d}}")+
		paperRun("random", brief+"start: {from: Random}")+
		paperRun("given", `steps: 1, start: {circuits: "H=0=nop=nop\nnop"}`))
	b := newBench(t).complete(2, plans...)
	starts := func(p *plan.Plan) (circuits []qcirc.Circuit) {
		for _, row := range rowsOf[task.DreamRow](b, p, "dreams-*") {
			circuits = append(circuits, circuitOf(t, row.InitialCircuit))
		}
		return circuits
	}
	own, borrowed, random := starts(plans[4]), starts(plans[5]), starts(plans[6])
	for i := range 3 {
		if !borrowed[i][3:].SameStructure(own[i]) || random[i].SameStructure(own[i]) || own[i].SameStructure(own[(i+1)%3]) {
			t.Errorf("dream %d starts from %s, %s and %s", i, own[i], borrowed[i], random[i])
		}
	}
	if given := fmt.Sprint(starts(plans[7])); given != "[H=0=nop=nop nop]" {
		t.Errorf("the given starts are %s", given)
	}
}

func TestWhatAModelCannotReadIsRefusedAtOnce(t *testing.T) {
	deeper := strings.NewReplacer("name: d", "name: deeper", "max: 3", "max: 4").Replace(smallIsing)
	for want, manifests := range map[string]string{
		"circuit 2: gate 1 (S=0=nop=nop): S is not in": paperRun("r", `start: {circuits: "H=0=nop=nop\nS=0=nop=nop"}`),
		"qubit 3 is out of range":                      paperRun("r", `start: {circuits: "H=3=nop=nop"}`),
		"the model reads at most 9":                    paperRun("r", `start: {circuits: "`+strings.Repeat("H=0=nop=nop@", 10)+`"}`),
		"have up to 12 gates":                          deeper + paperRun("r", "start: {datasetRef: {name: deeper}}"),
		"spec.rounds[1]: layers of":                    hyperSearch("rounds: [{}, {layers: [[8192, 8192, 8192, 8192]]}]"),
	} {
		r, err := newBench(t).runner(1), error(nil)
		for _, p := range plansOf(t, smallIsing+quickModel+manifests) {
			err = errors.Join(err, r.Check(t.Context(), p))
		}
		if _, ok := errors.AsType[*plan.InputError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The property is the number of RY gates less that of CNOT gates.
func TestDreamsMoveAUsersPropertyUpOrDown(t *testing.T) {
	property := func(c qcirc.Circuit) (value float64) {
		for _, g := range c {
			value += map[qcirc.Kind]float64{qcirc.RY: 1, qcirc.CNOT: -1}[g.Kind]
		}
		return value
	}
	space := &qcirc.Space{Qubits: 4, Gates: []qcirc.Kind{qcirc.H, qcirc.RX, qcirc.RY, qcirc.CNOT}}
	table := []byte(`circuit,score\n`)
	for i := range 2000 {
		c := qcirc.NewGenerator(space, 3, 5).Draw(qcirc.Stream(1, i))
		table = fmt.Appendf(table, `%s,%g\n`, c, property(c))
	}
	targets := []float64{7, -4}
	plans := plansOf(t, resource("CircuitDataset", "d", `source: {property: score, text: "`+string(table)+`"}`)+energyModel("")+
		paperRun("up", fmt.Sprint("targetValue: ", targets[0]))+paperRun("down", fmt.Sprint("targetValue: ", targets[1])))
	b := newBench(t).complete(2, plans...)
	for i, target := range targets {
		nearer := 0
		for _, row := range rowsOf[task.DreamRow](b, plans[2+i], "dreams-*") {
			if math.Abs(property(circuitOf(t, row.FinalCircuit))-target) < math.Abs(property(circuitOf(t, row.InitialCircuit))-target) {
				nearer++
			}
			if row.InitialEnergy != nil || row.MinimumEnergy != nil || row.ControlFinalEnergy != nil {
				t.Fatalf("a prediction is called an energy in %+v", row)
			}
		}
		r := resultOf[task.PaperResult](b, plans[2+i])
		if nearer < 90 || r.Property != "score" || r.Best != nil || r.Metrics != nil || r.Summary.BestEnergy != nil {
			t.Errorf("%d of 100 dreams came nearer to %g", nearer, target)
		}
	}
}
