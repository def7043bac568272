package sim

import (
	"gonum.org/v1/gonum/floats"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/pauli"
)

// maxListedQubits is the most qubits whose basis states are all tried.
const maxListedQubits = 24

// bestBasisState returns the basis state that a descent finds, unless a list of
// them all has one that is lower by the margin, as it may for a spin glass.
func bestBasisState(h *pauli.Sum, margin float64) uint64 {
	best := h.LowestBasisState()
	if h.Qubits > maxListedQubits {
		return best
	}
	// The energies of a run of basis states are the Walsh–Hadamard transform of the
	// diagonal terms' coefficients, signed by the bits that the run shares.
	energies, lowest := make([]float64, 1<<min(h.Qubits, 14)), h.BasisEnergy(best)
	for first := uint64(0); first < 1<<h.Qubits; first += uint64(len(energies)) {
		clear(energies)
		for _, t := range h.Terms {
			if t.X == 0 {
				energies[t.Z%uint64(len(energies))] += t.Coefficient * (1 - 2*float64(kernel.Parity(t.Z&first)))
			}
		}
		for bit := 1; bit < len(energies); bit *= 2 {
			for i := 0; i < len(energies); i = (i + bit + 1) &^ bit {
				energies[i], energies[i+bit] = energies[i]+energies[i+bit], energies[i]-energies[i+bit]
			}
		}
		if i := floats.MinIdx(energies); energies[i] < lowest-margin {
			best, lowest = first+uint64(i), energies[i]
		}
	}
	return best
}
