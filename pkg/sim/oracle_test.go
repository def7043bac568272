package sim_test

import (
	"math"
	"math/bits"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
)

// This file is a textbook simulator on complex numbers, which shares nothing with
// the package, and the inputs of the tests.

// textbookTerm returns a term times a state.
func textbookTerm(t pauli.Term, psi []complex128) []complex128 {
	factor := complex(t.Coefficient, 0) * []complex128{1, 1i, -1, -1i}[bits.OnesCount64(t.X&t.Z)%4]
	out := make([]complex128, len(psi))
	for i, a := range psi {
		out[uint64(i)^t.X] = factor * a * complex(float64(1-2*(bits.OnesCount64(uint64(i)&t.Z)%2)), 0)
	}
	return out
}

func textbookAxis(axis qcirc.Axis, q int8, psi []complex128) []complex128 {
	switch axis {
	case qcirc.AxisX:
		return textbookTerm(pauli.Term{Coefficient: 1, X: 1 << q}, psi)
	case qcirc.AxisY:
		return textbookTerm(pauli.Term{Coefficient: 1, X: 1 << q, Z: 1 << q}, psi)
	case qcirc.AxisZ:
		return textbookTerm(pauli.Term{Coefficient: 1, Z: 1 << q}, psi)
	case qcirc.AxisH:
		return mix(math.Sqrt2/2, textbookAxis(qcirc.AxisX, q, psi), math.Sqrt2/2, textbookAxis(qcirc.AxisZ, q, psi))
	}
	return psi
}

func mix(a complex128, x []complex128, b complex128, y []complex128) []complex128 {
	out := make([]complex128, len(x))
	for i := range out {
		out[i] = a*x[i] + b*y[i]
	}
	return out
}

// turned returns exp(−iθP/2)·psi, given P·psi.
func turned(psi, image []complex128, theta float64) []complex128 {
	return mix(complex(math.Cos(theta/2), 0), psi, complex(0, -math.Sin(theta/2)), image)
}

func textbookRun(c qcirc.Circuit, psi []complex128) []complex128 {
	for _, g := range c {
		def := g.Kind.Def()
		next := textbookAxis(def.Axis, g.Target, textbookAxis(def.Partner, g.Control, psi))
		if g.Kind.IsRotation() || !def.Controlled {
			next = turned(psi, next, def.Turn+g.Angle)
		}
		for i := range next {
			if def.Controlled && i>>g.Control&1 == 0 {
				next[i] = psi[i]
			}
		}
		psi = next
	}
	return psi
}

func textbookState(c qcirc.Circuit, qubits int) []complex128 {
	psi := make([]complex128, 1<<qubits)
	psi[0] = 1
	return textbookRun(c, psi)
}

func inner(x, y []complex128) (sum complex128) {
	for i := range x {
		sum += cmplx.Conj(x[i]) * y[i]
	}
	return sum
}

func textbookEnergy(h *pauli.Sum, psi []complex128) (energy float64) {
	for _, t := range h.Terms {
		energy += real(inner(psi, textbookTerm(t, psi)))
	}
	return energy
}

// textbookSlope is the derivative by one gate's angle, by a shift rule that is
// exact for plain and for controlled rotations.
func textbookSlope(h *pauli.Sum, c qcirc.Circuit, gate int) float64 {
	before := textbookState(c[:gate], h.Qubits)
	across := func(shift float64) (difference float64) {
		for _, sign := range []float64{1, -1} {
			rest := slices.Clone(c[gate:])
			rest[0].Angle += sign * shift
			difference += sign * textbookEnergy(h, textbookRun(rest, before))
		}
		return difference
	}
	return ((math.Sqrt2+1)*across(math.Pi/2) - (math.Sqrt2-1)*across(3*math.Pi/2)) / (4 * math.Sqrt2)
}

var (
	realGates  = []qcirc.Kind{qcirc.RY, qcirc.CNOT, qcirc.CRY, qcirc.XY, qcirc.YZ, qcirc.X, qcirc.H, qcirc.CZ}
	paperGates = []qcirc.Kind{qcirc.X, qcirc.Y, qcirc.Z, qcirc.H, qcirc.CNOT, qcirc.RX, qcirc.RY, qcirc.RZ, qcirc.CRX, qcirc.CRY, qcirc.CRZ}
)

// randomCircuit draws each gate uniformly from a pool, on at least two qubits.
func randomCircuit(pool []qcirc.Kind, qubits, gates int, rng *rand.Rand) (c qcirc.Circuit) {
	for range gates {
		kind, wires := pool[rng.IntN(len(pool))], rng.Perm(qubits)
		g := kind.On(wires[0])
		if kind.IsTwoQubit() {
			g = kind.OnPair(wires[0], wires[1])
		}
		if kind.IsRotation() {
			g.Angle = qcirc.RandomAngle(rng)
		}
		c = append(c, g)
	}
	return c
}

// randomSum draws terms that share a few flips, as those of molecules do.
func randomSum(qubits, count int, rng *rand.Rand) *pauli.Sum {
	terms, flip := []pauli.Term{{Coefficient: 1}}, uint64(0)
	for range count {
		terms = append(terms, pauli.Term{Coefficient: rng.NormFloat64(), X: flip, Z: rng.Uint64N(1 << qubits)})
		if rng.IntN(3) == 0 {
			flip = rng.Uint64N(1<<qubits) & rng.Uint64N(1<<qubits)
		}
	}
	return pauli.NewSum(qubits, terms)
}

func ising(qubits int) *pauli.Sum { return pauli.Ising(pauli.Lattice{Qubits: qubits}, 1, 1) }

func molecule(t testing.TB, name string) *pauli.Sum {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return parseSum(t, string(text))
}

func parseSum(t testing.TB, text string) *pauli.Sum {
	t.Helper()
	h, err := pauli.Parse(text, pauli.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.15g, want %.15g", what, got, want)
	}
}
