package sim_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"slices"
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

// Few gates leave most of the state unreached, and 12 qubits or more need tiles.
func TestAgainstTextbook(t *testing.T) {
	rng := qcirc.Stream(1)
	for _, qubits := range []int{2, 4, 5, 7, 9, 12, 13} {
		h := randomSum(qubits, 16, rng)
		for _, gates := range []int{0, qubits, 3 * qubits, 8 * qubits} {
			for _, pool := range [][]qcirc.Kind{qcirc.Kinds(), realGates} {
				t.Run(fmt.Sprintf("%d qubits %d gates of %d", qubits, gates, len(pool)), func(t *testing.T) {
					checkAgainstTextbook(t, h, randomCircuit(pool, qubits, gates, rng))
				})
			}
		}
	}
}

func checkAgainstTextbook(t *testing.T, h *pauli.Sum, c qcirc.Circuit) {
	psi, slopes := textbookState(c, h.Qubits), map[int]float64{}
	for gate, g := range c {
		if g.Kind.IsRotation() && (h.Qubits < 9 || gate%(1+len(c)/5) == 0) {
			slopes[c[:gate].Rotations()] = textbookSlope(h, c, gate)
		}
	}
	energy := textbookEnergy(h, psi)
	isatest.EachPath(t, func(t *testing.T) {
		s, gradient := sim.NewEnergy(h).NewSimulator(), make([]float64, c.Rotations())
		near(t, "the energy", s.Evaluate(c, gradient), energy, 1e-12)
		for slot, want := range slopes {
			near(t, fmt.Sprint("derivative ", slot), gradient[slot], want, 1e-12)
		}
		near(t, "the overlap", cmplx.Abs(inner(psi, s.Amplitudes(c, nil))), 1, 1e-12)
	})
}

func TestMoleculeAgainstTextbook(t *testing.T) {
	rng := qcirc.Stream(2)
	for _, h := range []*pauli.Sum{molecule(t, "h4_8q_1.5"), molecule(t, "lih_12q_3.0")} {
		for _, gates := range []int{10, 80} {
			c := randomCircuit(realGates, h.Qubits, gates, rng)
			want := textbookEnergy(h, textbookState(c, h.Qubits))
			isatest.EachPath(t, func(t *testing.T) {
				near(t, "the energy", sim.NewEnergy(h).NewEvaluator().Evaluate(c, nil), want, 1e-12)
			})
		}
	}
}

func TestHugeAngle(t *testing.T) {
	isatest.EachPath(t, func(t *testing.T) {
		e := sim.NewEnergy(parseSum(t, "1 [Z0]")).NewEvaluator()
		for _, angle := range []float64{1e3, -1.9e9, 1e15, 1e300} {
			near(t, "⟨Z⟩", e.Evaluate(qcirc.Circuit{qcirc.RX.On(0).At(angle)}, nil), math.Cos(angle), 1e-14)
		}
	})
}

// valueAndGradient returns both in one slice.
func valueAndGradient(e sim.Evaluator, c qcirc.Circuit) []float64 {
	gradient := make([]float64, c.Rotations())
	value := e.Evaluate(c, gradient)
	return append(gradient, value)
}

func TestResultsIgnoreHistory(t *testing.T) {
	rng := qcirc.Stream(3)
	energy := sim.NewEnergy(molecule(t, "lih_12q_3.0"))
	used := energy.NewSimulator()
	for i := range 60 {
		c := randomCircuit([][]qcirc.Kind{realGates, qcirc.Kinds()}[i%2], 12, rng.IntN(50), rng)
		if got, want := valueAndGradient(used, c), valueAndGradient(energy.NewEvaluator(), c); !slices.Equal(got, want) {
			t.Fatalf("%s: a used evaluator gives %v, a new one %v", c, got, want)
		}
	}
}

func TestResultsIgnoreThreads(t *testing.T) {
	if testing.Short() {
		t.Skip("threads start only on a large state")
	}
	const qubits = 18
	c, energy := randomCircuit(qcirc.Kinds(), qubits, 120, qcirc.Stream(4)), sim.NewEnergy(ising(qubits))
	want := valueAndGradient(energy.NewEvaluator(), c)
	near(t, "the energy", want[len(want)-1], textbookEnergy(ising(qubits), textbookState(c, qubits)), 1e-11)
	for _, threads := range []int{2, 5} {
		if got := valueAndGradient(energy.WithThreads(threads).NewEvaluator(), c); !slices.Equal(got, want) {
			t.Errorf("%d threads give %v, and one gives %v", threads, got, want)
		}
	}
}

func TestRotationsByZero(t *testing.T) {
	rng := qcirc.Stream(5)
	for _, qubits := range []int{3, 6, 12} {
		c := randomCircuit(qcirc.Kinds(), qubits, 90, rng)
		for i := range c {
			c[i].Angle *= float64(rng.IntN(2))
		}
		checkAgainstTextbook(t, randomSum(qubits, 16, rng), c)
	}
}
