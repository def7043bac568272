package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/manifest"
	"qdd.dev/qdd/pkg/plan"
)

const (
	energies   = "hamiltonian: {tfim: {qubits: 3}}"
	properties = `source: {property: p, text: "circuit,p\nnop,1"}`
)

// planOn returns the plan of a resource beside a dataset d and its model m.
func planOn(dataset, kind, spec string) (*plan.Plan, error) {
	const format = "{apiVersion: qdd.dev/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}\n---\n"
	var set manifest.Set
	err := set.Read("test.yaml", fmt.Sprintf(format+format+format, "CircuitDataset", "d", dataset, "EnergyModel", "m", "datasetRef: {name: d}", kind, "x", spec))
	if err != nil {
		return nil, err
	}
	steps, err := set.Steps(func(v1alpha1.ID) (*plan.Plan, error) { return nil, nil })
	if err != nil {
		return nil, err
	}
	return steps[2].Plan, nil
}

func TestRounds(t *testing.T) {
	for _, test := range []struct{ dataset, spec, want string }{
		{energies, "", "3 layers by TestLoss; 3 learningRate by TestLoss; 4 noiseUpper by Dreaming; 4 loss, weightDecay by Dreaming"},
		{energies, "training: {layers: [4], noiseUpper: 0, loss: L1}", "3 learningRate by TestLoss; 2 weightDecay by Dreaming"},
		{energies, "training: {layers: [4], learningRate: 1, noiseUpper: 0, loss: L1, weightDecay: 0}", "1 as given by Dreaming"},
		{energies, "rounds: [{epochs: [1, 2], seed: [1, 2, 3]}]", "6 epochs, seed by TestLoss"},
		{energies, "rounds: [{noiseLower: [0, 0.5], noiseUpper: [0.2, 0.9]}]", "3 noiseLower, noiseUpper by TestLoss"},
		{properties, "", "3 layers by TestLoss; 3 learningRate by TestLoss; 4 loss, weightDecay by TestLoss"},
	} {
		p, err := planOn(test.dataset, "HyperSearch", "datasetRef: {name: d}, "+test.spec)
		if err != nil {
			t.Fatal(err)
		}
		var rounds []string
		for _, round := range p.HyperSearch.Rounds {
			trials, _ := round.From(p.HyperSearch.Training)
			rounds = append(rounds, fmt.Sprintf("%d %s by %s", len(trials), round.Name, round.Judge))
		}
		if got := strings.Join(rounds, "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.spec, got, test.want)
		}
	}
}

func TestWritingADefaultKeepsTheFingerprint(t *testing.T) {
	for _, test := range [][3]string{
		{"EnergyModel", "datasetRef: {name: d}", "training: {layers: [128, 64, 32], learningRate: 0.001, loss: L2, weightDecay: 0, " +
			"noiseLower: 0, noiseUpper: 0.9, noiseUncapped: false, angleBins: 0, epochs: 30, batchSize: 128, testPercent: 15, seed: 1}"},
		{"DreamRun", "modelRef: {name: m}, strategy: Paper", "dreams: 100, steps: 40, stepSize: 0.1, lossAt: Vector, start: {from: Dataset}"},
	} {
		bare, err := planOn(energies, test[0], test[1])
		written, writtenErr := planOn(energies, test[0], test[1]+", "+test[2])
		if err != nil || writtenErr != nil || bare.Fingerprint != written.Fingerprint {
			t.Errorf("%s: the fingerprints differ: %v, %v", test[0], err, writtenErr)
		}
	}
}

func TestSettingsThatDoNotGoTogether(t *testing.T) {
	const onDataset, paper, six = "datasetRef: {name: d}, ", "modelRef: {name: m}, strategy: Paper, ", "[1, 2, 3, 4, 5, 6]"
	for _, test := range [][4]string{
		{energies, "EnergyModel", onDataset + "training: {noiseLower: 0.95}", "noiseLower is 0.95"},
		{energies, "HyperSearch", onDataset + fmt.Sprintf("rounds: [{epochs: %s, seed: %[1]s, batchSize: %[1]s, angleBins: %[1]s}]", six), "limit of 1000 trials"},
		{properties, "HyperSearch", onDataset + "rounds: [{judge: Dreaming}]", "spec.rounds[0].judge"},
		{properties, "DreamRun", paper, "give the value to dream towards"},
		{properties, "DreamRun", paper + "targetEnergy: 1", "not with energies"},
		{energies, "DreamRun", paper + "targetEnergy: 1, targetValue: 1", "not both"},
		{energies, "DreamRun", paper + `dreams: 1, start: {circuits: "nop\nnop"}`, "cannot start from 2 circuits"},
	} {
		if _, err := planOn(test[0], test[1], test[2]); err == nil || !strings.Contains(err.Error(), test[3]) {
			t.Errorf("%s: got %v, want %q", test[2], err, test[3])
		}
	}
}
