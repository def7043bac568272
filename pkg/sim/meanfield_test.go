package sim_test

import (
	"math"
	"slices"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

func TestMeanFieldClosedForms(t *testing.T) {
	for _, test := range []struct {
		name string
		h    *pauli.Sum
		want float64
		real bool
	}{
		{"a constant", pauli.NewSum(2, []pauli.Term{{Coefficient: 3}}), 3, true},
		{"one qubit", parseSum(t, "1 [X0] + 2 [Y0] + 2 [Z0]"), -3, false},
		{"a real sum with no real best state", parseSum(t, "1 [Y0 Y1] + 0.5 [X0 X1]"), -1, false},
		{"a tie between real and complex states", parseSum(t, "1 [Y0 Y1] + 1 [X0 X1]"), -1, true},
		{"the Néel state", pauli.Heisenberg(pauli.Lattice{Qubits: 9}, 1, 1, 0), -8, true},
		// Each site has −J − h²/4J.
		{"an Ising ring too long to simulate", pauli.Ising(pauli.Lattice{Qubits: 64, Periodic: true}, 1, 1), -80, true},
		{"its antiferromagnet", pauli.Ising(pauli.Lattice{Qubits: 64, Periodic: true}, -1, 1), -80, true},
	} {
		state := sim.MeanField(test.h)
		near(t, test.name, state.Energy, test.want, 1e-10)
		if isReal := !slices.ContainsFunc(state.Phi, func(phi float64) bool { return phi != 0 && phi != math.Pi }); isReal != test.real {
			t.Errorf("%s has the phases %v", test.name, state.Phi)
		}
	}
}

func TestMeanFieldOfAMoleculeIsItsBasisState(t *testing.T) {
	state := sim.MeanField(molecule(t, "h2_4q_3.0"))
	near(t, "the energy of the triplet", state.Energy, -0.932936493, 1e-9)
	if slices.ContainsFunc(state.Theta, func(theta float64) bool { return theta != 0 && theta != math.Pi }) {
		t.Errorf("the angles are %v", state.Theta)
	}
}

func TestMeanFieldOfASpinGlassIsItsGroundState(t *testing.T) {
	const qubits = 14
	for seed := range int64(20) {
		var terms []pauli.Term
		rng := qcirc.Stream(seed)
		for range 60 {
			term := pauli.Term{Coefficient: rng.NormFloat64()}
			for range 3 {
				term.Z |= 1 << rng.IntN(qubits)
			}
			terms = append(terms, term)
		}
		h, lowest := pauli.NewSum(qubits, terms), math.Inf(1)
		for basis := range uint64(1 << qubits) {
			lowest = min(lowest, h.BasisEnergy(basis))
		}
		near(t, "the energy", sim.MeanField(h).Energy, lowest, 1e-10)
	}
}

func TestMeanFieldMatchesItsCircuitAndVQE(t *testing.T) {
	rng := qcirc.Stream(1)
	for i := range 20 {
		h := randomSum(2+i%5, 15, rng)
		state := sim.MeanField(h)
		near(t, "the circuit's energy", textbookEnergy(h, textbookState(state.Circuit(), h.Qubits)), state.Energy, 1e-12)
		var c qcirc.Circuit
		for q := range h.Qubits {
			c = append(c, qcirc.RY.On(q), qcirc.RZ.On(q))
		}
		near(t, "the energy by VQE", sim.NewVQE(sim.NewEnergy(h), sim.VQESettings{Restarts: 100}).Minimize(c, rng), state.Energy, 1e-7)
	}
}
