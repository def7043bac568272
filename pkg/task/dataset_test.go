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

// The paper's two constants for the Ising chain of 6.
const paperGround, paperMeanField = -7.29623, -6.902497

func labelDataset(t *testing.T, spec string) (task.DatasetResult, []task.DatasetRow) {
	t.Helper()
	p := plansOf(t, resource("CircuitDataset", "d", spec))[0]
	b := newBench(t).complete(2, p)
	return resultOf[task.DatasetResult](b, p), rowsOf[task.DatasetRow](b, p, "*.parquet")
}

func TestADatasetsResultDescribesItsRows(t *testing.T) {
	result, rows := labelDataset(t, "hamiltonian: {tfim: {qubits: 6}}, size: 80, circuits: {meanField: Relaxed, maxParameters: 14, maxCNOTs: 6}")
	if math.Abs(*result.GroundEnergy-paperGround) > 1e-6 || math.Abs(*result.MeanFieldEnergy-paperMeanField) > 1e-6 {
		t.Errorf("references %v and %v", *result.GroundEnergy, *result.MeanFieldEnergy)
	}
	energy := sim.NewEnergy(pauli.Ising(pauli.Lattice{Qubits: 6}, 1, 1)).NewEvaluator()
	lowest, below := 0.0, 0.0
	for i, row := range rows {
		c, err := qcirc.Parse(row.Circuit)
		must(t, err)
		if row.Index != int64(i) || math.Abs(energy.Evaluate(c, nil)-*row.Energy) > 1e-12 || c.Rotations() > 14 || c.CNOTs() > 6 {
			t.Fatalf("row %d: %+v", i, row)
		}
		lowest = min(lowest, *row.Energy)
		if *row.Energy < paperMeanField-2e-6 {
			below++
		}
	}
	var counted int64
	for _, count := range result.Histogram.Counts {
		counted += count
	}
	if len(rows) != 80 || counted != 80 || result.Best.Energy != lowest || below == 0 || *result.PercentBelowMeanField != 100*below/80 {
		t.Errorf("%d rows, the lowest at %v and %v below the mean field, gave %+v", len(rows), lowest, below, result)
	}
}

func TestAFixedPrefixKeepsItsAngles(t *testing.T) {
	for _, circuits := range []string{"meanField: Fixed", "prefix: 'RY=0=nop=0.25@CNOT=1=0=nop'"} {
		result, rows := labelDataset(t, "hamiltonian: {tfim: {qubits: 3}}, size: 20, circuits: {"+circuits+"}")
		for _, row := range rows {
			if len(result.Prefix) < 2 || !strings.HasPrefix(row.Circuit, result.Prefix.String()) {
				t.Fatalf("%s does not open with %s", row.Circuit, result.Prefix)
			}
		}
	}
}

func TestTheMeanFieldIsPreparedWithAnyTwoAxes(t *testing.T) {
	const field = "-1 [X0] + 2 [Y0] + -2 [Z0]" // Its ground energy is minus its length.
	h, err := pauli.Parse(field, pauli.Options{})
	must(t, err)
	for _, gates := range []string{"RY, RZ", "RX, RZ", "RX, RY"} {
		result, _ := labelDataset(t, fmt.Sprintf("hamiltonian: {pauliSum: '%s'}, size: 1, circuits: {meanField: Fixed, gates: [%s]}", field, gates))
		if got := sim.NewEnergy(h).NewEvaluator().Evaluate(result.Prefix, nil); math.Abs(got+3) > 1e-9 {
			t.Errorf("%s has energy %v, want -3", result.Prefix, got)
		}
	}
}

func TestAWindowKeepsOnlyItsEnergies(t *testing.T) {
	result, rows := labelDataset(t, "hamiltonian: {tfim: {qubits: 3}}, size: 30, window: {min: -3.1, max: -2.5}")
	if slices.ContainsFunc(rows, func(row task.DatasetRow) bool { return row.Label < -3.1 || row.Label > -2.5 }) || len(rows) != 30 || result.Labels <= 30 {
		t.Errorf("%d rows from %d labels, between %v and %v", len(rows), result.Labels, result.Minimum, result.Maximum)
	}
}

func TestAWindowThatCannotBeFilledFails(t *testing.T) {
	p := plansOf(t, resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 2}}, window: {max: -9, maxAttempts: 25}"))[0]
	_, err := newBench(t).runner(2).Complete(t.Context(), p)
	if _, final := errors.AsType[*plan.Failure](err); !final || !strings.Contains(err.Error(), "25 circuits in a row") {
		t.Errorf("got %v", err)
	}
}

func TestOwnCircuitsAreLabelled(t *testing.T) {
	for _, text := range []string{
		`RY=0=nop=nop@CNOT=1=0=nop@RY=0=nop=nop@RY=1=nop=nop`,
		`OPENQASM 2.0; include \"qelib1.inc\"; qreg q[2]; ry(0) q[0]; cx q[0],q[1]; ry(0) q;`,
	} {
		_, rows := labelDataset(t, `hamiltonian: {tfim: {qubits: 2}}, source: {text: "`+text+`"}`)
		if len(rows) != 1 || math.Abs(rows[0].Label+math.Sqrt(5)) > 1e-8 {
			t.Errorf("got %+v, want the ground energy, -√5", rows)
		}
	}
}

func TestAPropertyIsNeverCalledAnEnergy(t *testing.T) {
	result, rows := labelDataset(t, `source: {property: score, text: "circuit,score\nH=0=nop=nop,4\nCZ=2=0=nop,-1.5"}`)
	if len(rows) != 2 || rows[1].Label != -1.5 || rows[1].Energy != nil || result.Best != nil || result.Summary.BestEnergy != nil || result.Qubits != 3 {
		t.Errorf("got %+v and %+v", rows, result)
	}
}

func TestADatasetsDefaultsAreTheSimulators(t *testing.T) {
	vqe := plansOf(t, resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 2}}"))[0].Dataset.VQE
	if *vqe.Restarts != sim.DefaultRestarts || vqe.Tolerance != sim.DefaultTolerance {
		t.Errorf("got %d restarts to %v", *vqe.Restarts, vqe.Tolerance)
	}
}
