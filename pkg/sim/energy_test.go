package sim_test

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"qdd.dev/qdd/internal/isa/isatest"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// The reference values are Qiskit's.
func TestReferenceCircuits(t *testing.T) {
	text, err := os.ReadFile("testdata/reference-circuits.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	isatest.EachPath(t, func(t *testing.T) {
		for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
			var want struct {
				Qubits      int
				Hamiltonian string
				Circuit     qcirc.Circuit
				Energy      float64
				Gradient    []float64
			}
			if err := json.Unmarshal([]byte(line), &want); err != nil {
				t.Fatal(err)
			}
			h, err := pauli.Parse(want.Hamiltonian, pauli.Options{Qubits: want.Qubits})
			if err != nil {
				t.Fatal(err)
			}
			gradient := make([]float64, want.Circuit.Rotations())
			energy := sim.NewEnergy(h).NewEvaluator().Evaluate(want.Circuit, gradient)
			if !(math.Abs(energy-want.Energy) <= 1e-10) || !floats.EqualApprox(gradient, want.Gradient, 1e-10) {
				t.Errorf("case %d: got %v %v, want %v %v", i+1, energy, gradient, want.Energy, want.Gradient)
			}
		}
	})
}
