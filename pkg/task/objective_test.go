package task_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/task"
)

// everyKind returns a dataset and, after it, one resource of each kind and strategy.
func everyKind(t *testing.T, dataset string) []*plan.Plan {
	const training = "datasetRef: {name: d}, training: {layers: [8], epochs: 2}"
	text := resource("CircuitDataset", "d", dataset+", size: 24, vqe: {restarts: 0}") +
		resource("EnergyModel", "m", training) +
		resource("HyperSearch", "h", training+", rounds: [{learningRate: [0.001, 0.01], judge: Dreaming}], dreaming: {dreams: 2}") +
		resource("DreamRun", "paper", "modelRef: {kind: HyperSearch, name: h}, strategy: Paper, dreams: 2, steps: 5") +
		resource("DreamRun", "random", "datasetRef: {name: d}, strategy: Random, budget: {rounds: 1}") +
		resource("DreamRun", "evolution", "datasetRef: {name: d}, strategy: Evolution, islands: 2, exchangeRounds: 1, budget: {rounds: 2}") +
		resource("DreamRun", "guided", "modelRef: {name: m}, strategy: Guided, budget: {rounds: 4}")
	return plansOf(t, text)
}

func searchResultOf(b bench, p *plan.Plan) (r task.SearchResult) {
	must(b.t, task.ReadResult(b.t.Context(), b.Artifact(p.Prefix()), &r))
	return r
}

func TestEveryKindWorksOnEveryObjective(t *testing.T) {
	for quantity, c := range map[task.Quantity]struct {
		dataset      string
		best, within float64
	}{
		// A Bell pair's two terms each lose the edge's depolarising 4%. Qubit 0 is to be avoided.
		task.NoisyEnergy: {`hamiltonian: {pauliSum: "- Z0 Z1 - X0 X1"}, device: {qubits: [{readoutError: 0.1}, {}, {}],
			edges: [{qubits: [0, 1]}, {qubits: [2, 1], gateError: 0.03}]}`, -1.92, 1e-9},
		task.Infidelity: {`state: {text: "H=0=nop=nop@CNOT=1=0=nop@T=1=nop=nop"}`, 0, 1e-12},
		task.Divergence: {"expressibility: {qubits: 2}, circuits: {maxCNOTs: 2}", 0, 0.01},
	} {
		t.Run(string(quantity), func(t *testing.T) {
			plans := everyKind(t, c.dataset)
			b := newBench(t).complete(1, plans...)
			r := searchResultOf(b, plans[len(plans)-1])
			if r.Quantity != quantity || math.Abs(r.Best.Energy-c.best) > c.within || r.Best.Energy == 0 && r.Front[0].Energy == 0 {
				t.Errorf("got the %s %v, want %v", r.Quantity, r.Best.Energy, c.best)
			}
			if _, second := r.Best.Second(); (second == nil) != (quantity == task.Infidelity) {
				t.Errorf("the second figure is %v", second)
			}
			if quantity == task.NoisyEnergy && (math.Abs(*r.Best.NoiselessEnergy+2) > 1e-9 || r.Device.Physical[0]+r.Device.Physical[1] != 3) {
				t.Errorf("got %v without noise, on the qubits %v", *r.Best.NoiselessEnergy, r.Device.Physical)
			}
			for _, p := range plans {
				checkWording(b, p, quantity)
			}
			// A worker on a cluster gets its plan as JSON.
			var sent []*plan.Plan
			text, err := json.Marshal(plans)
			must(t, errors.Join(err, json.Unmarshal(text, &sent)))
			newBench(t).complete(3, sent...).mustEqualPublished(b, plans)
		})
	}
}

// checkWording looks through what is published, less the spec, which repeats the manifest's fields.
func checkWording(b bench, p *plan.Plan, quantity task.Quantity) {
	if got := resultOf[task.Header](b, p).Quantity; got != quantity {
		b.t.Errorf("%s holds the %s", p.Prefix(), got)
	}
	for name, content := range b.files() {
		content = strings.ReplaceAll(strings.ToLower(content), "energymodel", "")
		if !quantity.IsEnergy() && strings.HasPrefix(name, p.Prefix()) && !strings.HasSuffix(name, "spec.json") && strings.Contains(content, "energ") {
			b.t.Errorf("%s speaks of energy", name)
		}
	}
}

// mustEqualPublished leaves out checkpoints, which tell the time.
func (b bench) mustEqualPublished(want bench, plans []*plan.Plan) {
	got, wanted := b.files(), want.files()
	for _, p := range plans {
		if name := p.Prefix() + "/result.json"; got[name] != wanted[name] {
			b.t.Errorf("%s depends on the number of workers", name)
		}
	}
}

func TestPushedStateAndDevice(t *testing.T) {
	b := newBench(t)
	properties, err := os.ReadFile("../../examples/inputs/line6.json")
	must(t, err)
	for want, spec := range map[task.Quantity][2]string{
		task.Infidelity:  {"\ufeff0.6\r\n0\r\n0\r\n0.8\r\n", "state: {digest: %q, qubits: 2}"},
		task.NoisyEnergy: {string(properties), "hamiltonian: {tfim: {qubits: 2}}, device: {digest: %q, layout: [4, 3]}"},
	} {
		digest, err := b.PutInput(t.Context(), []byte(spec[0]))
		must(t, err)
		plans := plansOf(t, resource("CircuitDataset", "d", fmt.Sprintf(spec[1], digest)+", size: 20"))
		var r task.DatasetResult
		must(t, task.ReadResult(t.Context(), b.complete(1, plans...).Artifact(plans[0].Prefix()), &r))
		if r.Quantity != want || len(plans[0].Inputs) != 1 || r.Best.Energy != r.Minimum || r.Device != nil && r.Device.Edges[0].Error != 0.03 {
			t.Errorf("got %+v", r)
		}
	}
}

// Without a penalty the search would fill the ion up to the neutral molecule.
func TestAnIonKeepsItsElectronsUnderNoise(t *testing.T) {
	terms, err := os.ReadFile("../../pkg/sim/testdata/heh_plus_4q_0.775.txt")
	must(t, err)
	plans := plansOf(t, resource("CircuitDataset", "d", fmt.Sprintf(`hamiltonian: {pauliSum: %q, electrons: 2}, size: 8, circuits: {gates: [RY, CNOT]},
		device: {qubits: [{}, {}, {}, {}], edges: [{qubits: [0, 1], gateError: 0.0001}, {qubits: [1, 2], gateError: 0.0001}, {qubits: [2, 3], gateError: 0.0001}]}`, terms))+
		resource("DreamRun", "r", "datasetRef: {name: d}, strategy: Evolution, budget: {rounds: 12}"))
	r := searchResultOf(newBench(t).complete(1, plans...), plans[1])
	if !r.Best.InSector || *r.Best.NoiselessEnergy < -2.851601 || r.Best.Energy > -2.845 {
		t.Errorf("got %+v with %+v", r.Best.Design, r.Best.Species)
	}
}

func TestCostlyObjectivesGetSmallerBudgetsAndMoreMemory(t *testing.T) {
	const search = "datasetRef: {name: d}, strategy: Guided"
	var edges []string
	for q := range 9 {
		edges = append(edges, fmt.Sprintf("{qubits: [%d, %d]}", q, q+1))
	}
	line := fmt.Sprintf("device: {qubits: [%s], edges: [%s]}", strings.Repeat("{},", 10), strings.Join(edges, ","))
	plain := plansOf(t, resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 10}}")+resource("DreamRun", "r", search))[1]
	for _, dataset := range []string{"hamiltonian: {tfim: {qubits: 10}}, " + line, "expressibility: {qubits: 10}"} {
		p := plansOf(t, resource("CircuitDataset", "d", dataset)+resource("DreamRun", "r", search))[1]
		if rounds := *p.Search.Budget.Rounds; rounds < 1 || rounds > *plain.Search.Budget.Rounds/10 || p.Memory() < 256*16<<10 {
			t.Errorf("%s: %d rounds in %d bytes", p.Quantity, rounds, p.Memory())
		}
	}
}
