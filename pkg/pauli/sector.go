package pauli

import (
	"fmt"
	"math/bits"
	"slices"
)

// Sector is the set of states of a Jordan–Wigner molecule that hold a given
// number of electrons of each spin. A qubit is 1 where its spin orbital is full.
type Sector struct {
	// Up and Down mask the qubits of each spin. The kth bit of one and the kth
	// bit of the other belong to the same spatial orbital.
	Up, Down           uint64
	UpCount, DownCount int
}

// Contains reports whether a basis state has the sector's count of each spin.
func (s Sector) Contains(basis uint64) bool {
	return bits.OnesCount64(basis&s.Up) == s.UpCount && bits.OnesCount64(basis&s.Down) == s.DownCount
}

// Electrons returns the number of electrons.
func (s Sector) Electrons() int { return s.UpCount + s.DownCount }

// Spin returns the up electrons minus the down electrons, as PySCF counts spin:
// 0 for a singlet, 1 for a doublet, 2 for a triplet.
func (s Sector) Spin() int { return s.UpCount - s.DownCount }

// Orbitals returns the up and the down qubit of each spatial orbital.
func (s Sector) Orbitals() [][2]int {
	var orbitals [][2]int
	for up, down := s.Up, s.Down; up != 0; up, down = up&(up-1), down&(down-1) {
		orbitals = append(orbitals, [2]int{bits.TrailingZeros64(up), bits.TrailingZeros64(down)})
	}
	return orbitals
}

// holding returns the sector on the same qubits with these electrons and spin.
func (s Sector) holding(electrons, spin int) (*Sector, error) {
	orbitals := bits.OnesCount64(s.Up)
	s.UpCount, s.DownCount = (electrons+spin)/2, (electrons-spin)/2
	switch {
	case electrons < 0 || electrons > 2*orbitals:
		return nil, fmt.Errorf("%d qubits hold 0 to %[1]d electrons, not %d", 2*orbitals, electrons)
	case (electrons+spin)%2 != 0:
		return nil, fmt.Errorf("%d electrons cannot have spin %d: spin is up minus down electrons, so both are even or both odd", electrons, spin)
	case min(s.UpCount, s.DownCount) < 0 || max(s.UpCount, s.DownCount) > orbitals:
		return nil, fmt.Errorf("%d electrons in %d orbitals have a spin of at most %d, not %d",
			electrons, orbitals, min(electrons, 2*orbitals-electrons), spin)
	}
	return &s, nil
}

// Number returns N, the operator that counts electrons.
func (s Sector) Number() *Sum { return s.sum(count(s.Up|s.Down, 0)) }

// NumberSquared returns N².
func (s Sector) NumberSquared() *Sum {
	n := count(s.Up|s.Down, 0)
	return s.sum(n.times(n))
}

// Distance returns (N↑ − UpCount)² + (N↓ − DownCount)², which is 0 in the sector
// and at least 1 on every other basis state.
func (s Sector) Distance() *Sum {
	up, down := count(s.Up, s.UpCount), count(s.Down, s.DownCount)
	return s.sum(slices.Concat(up.times(up), down.times(down)))
}

// SpinSquared returns S², whose eigenvalues are S(S+1): 0 for a singlet and 2
// for a triplet.
func (s Sector) SpinSquared() *Sum {
	var raise, lower, z product
	for _, o := range s.Orbitals() {
		raise = append(raise, ladder(o[0], +1).times(ladder(o[1], -1))...)
		lower = append(lower, ladder(o[1], +1).times(ladder(o[0], -1))...)
		z = append(z, Term{Coefficient: -0.25, Z: 1 << o[0]}, Term{Coefficient: 0.25, Z: 1 << o[1]})
	}
	return s.sum(slices.Concat(lower.times(raise), z.times(z), z))
}

// product is an operator whose terms stand for the Xs times the Zs, with no
// factor of i where they meet. Fermion operators are real in this form.
type product []Term

// count returns the number of ones among the masked qubits, minus an offset.
func count(mask uint64, offset int) product {
	p := product{{Coefficient: float64(bits.OnesCount64(mask))/2 - float64(offset)}}
	for ; mask != 0; mask &= mask - 1 {
		p = append(p, Term{Coefficient: -0.5, Z: mask & -mask})
	}
	return p
}

// ladder returns the operator that adds (+1) or removes (−1) an electron at a qubit.
func ladder(qubit int, change float64) product {
	bit := uint64(1) << qubit
	return product{{Coefficient: 0.5, X: bit, Z: bit - 1}, {Coefficient: 0.5 * change, X: bit, Z: bit | (bit - 1)}}
}

func (p product) times(q product) product {
	result := make(product, 0, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			result = append(result, Term{Coefficient: a.Coefficient * b.Coefficient * paritySign(a.Z&b.X), X: a.X ^ b.X, Z: a.Z ^ b.Z})
		}
	}
	return result
}

// sum converts a Hermitian product, in which terms with an odd number of Ys
// cancel. Each XZ is −iY.
func (s Sector) sum(p product) *Sum {
	for i, t := range p {
		if bits.OnesCount64(t.X&t.Z)&2 != 0 {
			p[i].Coefficient = -t.Coefficient
		}
	}
	return NewSum(bits.Len64(s.Up|s.Down), p)
}

// paritySign returns −1 if the mask has an odd number of ones, and 1 otherwise.
func paritySign(mask uint64) float64 { return float64(1 - bits.OnesCount64(mask)&1*2) }
