package sim_test

import (
	"math"
	"slices"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// layered returns RY and RZ on every qubit, and again after each ladder of CNOTs.
func layered(qubits, ladders int) (c qcirc.Circuit) {
	for layer := range ladders + 1 {
		for q := 1; q < qubits && layer > 0; q++ {
			c = append(c, qcirc.CNOT.OnPair(q, q-1))
		}
		for q := range qubits {
			c = append(c, qcirc.RY.On(q), qcirc.RZ.On(q))
		}
	}
	return c
}

func TestDivergenceHasItsClosedForms(t *testing.T) {
	// RY alone gives fidelities with the arcsine law, and Haar's on one qubit are uniform.
	arcsine := 0.0
	for bin := range 75 {
		share := 2 / math.Pi * (math.Asin(math.Sqrt(float64(bin+1)/75)) - math.Asin(math.Sqrt(float64(bin)/75)))
		arcsine += share * math.Log(75*share)
	}
	for name, c := range map[string]struct {
		circuit      qcirc.Circuit
		qubits       int
		want, within float64
	}{
		"one state": {qcirc.Circuit{qcirc.H.On(0)}, 3, math.Log(75), 1e-12},
		"no gate":   {nil, 1, math.Log(75), 1e-12},
		"a circle":  {qcirc.Circuit{qcirc.RY.On(0)}, 1, arcsine, 0.01},
		"Haar":      {layered(4, 20), 4, 74.0 / (256 * 255), 0.0007},
	} {
		if got := sim.NewDivergence(c.qubits, 1).NewEvaluator().Evaluate(c.circuit, nil); !(math.Abs(got-c.want) < c.within) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestProductStatesOfManyQubitsAreNotExpressive(t *testing.T) {
	if got := sim.NewDivergence(12, 1).NewEvaluator().Evaluate(layered(12, 0), nil); got < 1 {
		t.Errorf("got %v", got)
	}
}

func TestDivergenceDependsOnTheStructureAlone(t *testing.T) {
	objective, c := sim.NewDivergence(3, 1), layered(3, 1)
	want := objective.NewEvaluator().Evaluate(c, nil)

	vqe, other := sim.NewVQE(objective, sim.VQESettings{Restarts: 2}), slices.Clone(c)
	other[0].Angle, other[1], other[2] = 1, other[2], other[1]
	vqe.Minimize(layered(3, 2), qcirc.Stream(1))
	if got := vqe.Minimize(other, qcirc.Stream(1)); math.Abs(got-want) > 1e-4 || other[0].Angle != 1 {
		t.Errorf("got %v at %s, want %v at the given angles", got, other, want)
	}
	if other[0].Frozen = true; vqe.Evaluator().Evaluate(other, nil) == want {
		t.Error("freezing an angle changed nothing")
	}
	if sim.NewDivergence(3, 2).NewEvaluator().Evaluate(c, nil) == want {
		t.Error("the seed changed nothing")
	}
}

func BenchmarkDivergence(b *testing.B) {
	e, circuits := sim.NewDivergence(6, 1).NewEvaluator(), []qcirc.Circuit{layered(6, 1), layered(6, 2)}
	for i := 0; b.Loop(); i++ {
		e.Evaluate(circuits[i%2], nil)
	}
}
