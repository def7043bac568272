package sim_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"qdd.dev/qdd/internal/isa/isatest"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// isingGround is the closed form for the open chain at its critical field.
func isingGround(qubits int) float64 { return 1 - 1/math.Sin(math.Pi/float64(4*qubits+2)) }

func ground(t *testing.T, h *pauli.Sum, sector *pauli.Sector) float64 {
	t.Helper()
	energy, err := sim.Ground(t.Context(), h, sector)
	if err != nil {
		t.Fatal(err)
	}
	return energy
}

// denseGround diagonalises the real matrix [Re −Im; Im Re], which has the same eigenvalues.
func denseGround(h *pauli.Sum) float64 {
	n := 1 << h.Qubits
	m := mat.NewDense(2*n, 2*n, nil)
	for column := range n {
		basis, image := make([]complex128, n), make([]complex128, n)
		basis[column] = 1
		for _, t := range h.Terms {
			image = mix(1, image, 1, textbookTerm(t, basis))
		}
		for row, x := range image {
			m.Set(row, column, real(x))
			m.Set(n+row, n+column, real(x))
			m.Set(n+row, column, imag(x))
			m.Set(row, n+column, -imag(x))
		}
	}
	var eigen mat.EigenSym
	eigen.Factorize(mat.NewSymDense(2*n, m.RawMatrix().Data), false)
	return eigen.Values(nil)[0]
}

func TestGroundOfIsingChains(t *testing.T) {
	isatest.EachPath(t, func(t *testing.T) {
		for _, qubits := range []int{2, 3, 6, 13} {
			near(t, fmt.Sprint("the energy of ", qubits), ground(t, ising(qubits), nil), isingGround(qubits), 1e-11)
		}
	})
	if !testing.Short() {
		near(t, "the energy of 18", ground(t, ising(18), nil), isingGround(18), 1e-11)
	}
}

func TestGroundAgainstDenseMatrices(t *testing.T) {
	hamiltonians := []*pauli.Sum{
		{Qubits: 2},
		pauli.NewSum(1, []pauli.Term{{Coefficient: 2.5}}),
		parseSum(t, "1 [Y0]"),
		parseSum(t, "1 [Z0 Z3]"),
		parseSum(t, "1 [Z0] + 1e-9 [X1]"),
		pauli.Ising(pauli.Lattice{Qubits: 6}, 1, 0.05), // the lowest two levels are 3e-8 apart
		pauli.Heisenberg(pauli.Lattice{Qubits: 5, Periodic: true}, 1, 1, 0),
	}
	rng := qcirc.Stream(1)
	for i := range 18 {
		hamiltonians = append(hamiltonians, randomSum(1+i%6, 1+2*i, rng))
	}
	for _, h := range hamiltonians {
		near(t, "the energy of "+h.String(), ground(t, h, nil), denseGround(h), 1e-11)
	}
}

// The energies are PySCF's full configuration interaction.
func TestGroundOfMolecules(t *testing.T) {
	spins := func(qubits, up, down int) *pauli.Sector {
		even := uint64(0x5555) & (1<<qubits - 1)
		return &pauli.Sector{Up: even, Down: even << 1, UpCount: up, DownCount: down}
	}
	for _, test := range []struct {
		name   string
		sector *pauli.Sector
		want   float64
	}{
		{"heh_plus_4q_0.775", nil, -3.016324472},
		{"heh_plus_4q_0.775", spins(4, 1, 1), -2.851600507},
		{"h2_4q_3.0", spins(4, 1, 1), -0.933631845},
		{"h2_4q_3.0", spins(4, 2, 0), -0.932936493},
		{"lih_12q_3.0", nil, -7.798843160},
		{"beh2_14q_2.0", spins(14, 3, 3), -15.446093740},
	} {
		near(t, test.name, ground(t, molecule(t, test.name), test.sector), test.want, 1e-9)
	}
	if _, err := sim.Ground(t.Context(), molecule(t, "h2_4q_3.0"), spins(4, 3, 0)); err == nil {
		t.Error("three electrons of one spin fitted into two orbitals")
	}
}

func TestGroundStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sim.Ground(ctx, ising(6), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
