package pauli

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// leakTolerance is the largest entry of [H, N], as a share of H's largest
// off-diagonal coefficient, that is put down to rounded or dropped terms.
const leakTolerance = 1e-3

// ErrElectrons marks a molecule whose electron count only the user can tell.
var ErrElectrons = errors.New("say how many electrons the molecule has")

// ChooseSector returns the sector in which to look for the ground state, or nil
// if the Hamiltonian is not a molecule's. Electrons and spin are nil unless the
// user set them.
//
// The default count is that of the lowest basis state, which takes no simulation
// to find. An odd count is what the Hamiltonian of a closed-shell ion gives, so
// it is never assumed: the error then wraps ErrElectrons. The default spin is the
// lowest that the count allows, even where a stretched bond makes a high-spin
// basis state the lowest.
func ChooseSector(h *Sum, electrons, spin *int) (*Sector, error) {
	layout, ok := spinLayout(h)
	if !ok {
		if electrons != nil || spin != nil {
			return nil, errors.New("electrons and spin apply only to a Jordan–Wigner molecule, and this Hamiltonian " +
				"does not conserve the electrons of each spin, interleaved or in blocks: leave them unset")
		}
		return nil, nil
	}
	if electrons == nil {
		n, tied := lowestCount(h)
		switch {
		case tied || n == 0:
			return nil, fmt.Errorf("the Hamiltonian conserves electrons and favours no one count: %w", ErrElectrons)
		case n%2 == 1 && (spin == nil || *spin%2 == 0):
			return nil, fmt.Errorf("the lowest state has an odd number of electrons, %d, so this is an ion "+
				"(%d for a cation, %d for an anion) or a radical (%[1]d): %[4]w", n, n-1, n+1, ErrElectrons)
		}
		electrons = &n
	}
	if spin == nil {
		spin = new(*electrons & 1)
	}
	return layout.holding(*electrons, *spin)
}

// spinLayout returns an empty sector whose masks are the qubits of each spin,
// interleaved or in blocks, if the Hamiltonian is a molecule's.
func spinLayout(h *Sum) (Sector, bool) {
	if h.Qubits == 0 || h.Qubits%2 == 1 {
		return Sector{}, false
	}
	all := ^uint64(0) >> (64 - h.Qubits)
	for _, up := range []uint64{all & 0x5555555555555555, all >> (h.Qubits / 2)} {
		s := Sector{Up: up, Down: all &^ up}
		if s.pairsSpins(h) && conserves(h, s.Up) && conserves(h, s.Down) {
			return s, true
		}
	}
	return Sector{}, false
}

// pairsSpins reports whether electrons of both spins move, among the same
// orbitals, and feel each other. Counts are also conserved by diagonal operators,
// by two separate spin chains and by the Bravyi–Kitaev form of H2, which fail this.
func (s Sector) pairsSpins(h *Sum) bool {
	var flipped uint64
	interact := false
	for _, t := range h.Terms {
		flipped |= t.X
		interact = interact || (t.X|t.Z)&s.Up != 0 && (t.X|t.Z)&s.Down != 0
	}
	return interact && flipped != 0 &&
		!slices.ContainsFunc(s.Orbitals(), func(o [2]int) bool { return flipped>>o[0]&1 != flipped>>o[1]&1 })
}

// conserves reports whether h commutes with the sum of Z over the masked qubits.
func conserves(h *Sum, mask uint64) bool {
	var commutator []Term
	largest := 0.0
	for _, t := range h.Terms {
		if t.X != 0 {
			largest = max(largest, math.Abs(t.Coefficient))
		}
		for rest := t.X & mask; rest != 0; rest &= rest - 1 {
			bit := rest & -rest // ZX = iY and ZY = −iX.
			commutator = append(commutator, Term{Coefficient: t.Coefficient * paritySign(t.Z&bit), X: t.X, Z: t.Z ^ bit})
		}
	}
	return !slices.ContainsFunc(NewSum(0, commutator).Terms, func(t Term) bool {
		return math.Abs(t.Coefficient) > leakTolerance*largest
	})
}
