package pauli

import "math"

// tieTolerance is the difference below which two basis states have one energy.
const tieTolerance = 1e-9

// BasisEnergy returns the sum's expectation in a basis state.
func (s *Sum) BasisEnergy(basis uint64) float64 {
	energy := 0.0
	for _, t := range s.Terms {
		if t.X != 0 {
			break
		}
		energy += t.Coefficient * paritySign(t.Z&basis)
	}
	return energy
}

// LowBasisStates returns, for each number of ones from none to all, the lowest
// basis state that a descent finds. It adds the cheapest one to the state before,
// then moves ones for as long as that helps.
func (s *Sum) LowBasisStates() []uint64 {
	var qubits [][2]int
	for q := range s.Qubits {
		qubits = append(qubits, [2]int{q, q})
	}
	states := []uint64{0}
	for n := range s.Qubits {
		best, lowest := uint64(0), math.Inf(1)
		for q := range s.Qubits {
			if more := states[n] | 1<<q; more != states[n] {
				if energy := s.BasisEnergy(more); energy < lowest-tieTolerance {
					best, lowest = more, energy
				}
			}
		}
		states = append(states, s.descend(best, qubits))
	}
	return states
}

// LowestBasisState returns the lowest of LowBasisStates.
func (s *Sum) LowestBasisState() uint64 {
	n, _ := lowestCount(s)
	return s.LowBasisStates()[n]
}

// lowestCount returns the number of ones in the lowest basis state, and whether
// a state with another number is as low.
func lowestCount(h *Sum) (ones int, tied bool) {
	lowest := math.Inf(1)
	for n, state := range h.LowBasisStates() {
		if energy := h.BasisEnergy(state); energy < lowest-tieTolerance {
			ones, lowest, tied = n, energy, false
		} else if energy < lowest+tieTolerance {
			tied = true
		}
	}
	return ones, tied
}

// Reference returns the sector's lowest basis state among those that pair as many
// electrons as the spin allows. In Hartree–Fock orbitals it is the Hartree–Fock
// state, in whatever order the orbitals come.
func (s Sector) Reference(h *Sum) uint64 {
	orbitals := s.Orbitals()
	var first, last uint64
	for spin, electrons := range [2]int{s.UpCount, s.DownCount} {
		for k := range electrons {
			first |= 1 << orbitals[k][spin]
			last |= 1 << orbitals[len(orbitals)-1-k][spin]
		}
	}
	first, last = h.descend(first, orbitals), h.descend(last, orbitals)
	if h.BasisEnergy(last) < h.BasisEnergy(first)-tieTolerance {
		return last
	}
	return first
}

// descend swaps the contents of two sites, the best swap first, until none lowers
// the energy. A site is the two qubits of an orbital, or one qubit twice.
func (s *Sum) descend(state uint64, sites [][2]int) uint64 {
	for {
		best, lowest := state, s.BasisEnergy(state)
		for i, a := range sites {
			for _, b := range sites[:i] {
				var flips uint64
				for k := range a {
					flips |= (state>>a[k] ^ state>>b[k]) & 1 * (1<<a[k] | 1<<b[k])
				}
				if energy := s.BasisEnergy(state ^ flips); energy < lowest-tieTolerance {
					best, lowest = state^flips, energy
				}
			}
		}
		if best == state {
			return state
		}
		state = best
	}
}
