package search_test

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/search"
	"qdd.dev/qdd/pkg/sim"
)

func TestTranslateUndoesTheSignsOfOrbitals(t *testing.T) {
	const qubits = 5
	space := &qcirc.Space{Qubits: qubits, Gates: slices.DeleteFunc(qcirc.Kinds(), func(k qcirc.Kind) bool { return k == qcirc.H || k == qcirc.SX })}
	for seed := range 50 {
		rng := qcirc.Stream(11, seed)
		signs := rng.Uint64N(1 << qubits)
		var terms, flipped []pauli.Term
		for range 1 + rng.IntN(12) {
			term := pauli.Term{Coefficient: rng.NormFloat64(), X: rng.Uint64N(1 << qubits), Z: rng.Uint64N(1 << qubits)}
			if terms = append(terms, term); bits.OnesCount64(term.X&signs)%2 == 1 {
				term.Coefficient = -term.Coefficient
			}
			flipped = append(flipped, term)
		}
		from, to := pauli.NewSum(qubits, terms), pauli.NewSum(qubits, flipped)
		before, after := sim.NewEnergy(from), sim.NewEnergy(to)
		c := qcirc.NewGenerator(space, 8, 8).Draw(rng)
		moved := search.NewProblem(space, after, to, nil).Translate(search.NewProblem(space, before, from, nil), []qcirc.Circuit{c})[0]
		if got, want := after.NewEvaluator().Evaluate(moved, nil), before.NewEvaluator().Evaluate(c, nil); math.Abs(got-want) > 1e-12 || !moved.SameStructure(c) {
			t.Fatalf("seed %d: energy %v, want %v", seed, got, want)
		}
	}
}
