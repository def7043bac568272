package sim

import (
	"cmp"
	"fmt"
	"slices"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/pauli"
)

// minBits is the number of index bits of the shortest vector that kernels take.
const minBits = 5

// register lays a state out as real numbers. Index bit q is qubit q, and one
// more bit, the imaginary bit, tells an amplitude's real part from its imaginary
// part. Multiplying by i is then a signed permutation, as every Pauli string is.
type register struct {
	qubits    int
	imaginary uint64
}

func newRegister(qubits int) register {
	if qubits > MaxQubits {
		panic(fmt.Sprintf("sim: a state has at most %d qubits, not %d", MaxQubits, qubits))
	}
	return register{qubits, 1 << max(qubits, minBits)}
}

// timesI returns i·p.
func (r register) timesI(p kernel.Permutation) kernel.Permutation {
	// This is Times with the parity of one bit, which is the top bit of its negation.
	return kernel.Permutation{Flip: p.Flip ^ r.imaginary, Sign: p.Sign ^ r.imaginary ^ kernel.One&^-(p.Sign&r.imaginary)}
}

// generator returns −i·p, the G for which exp(−iθp/2) = cos(θ/2) + sin(θ/2)·G.
func (r register) generator(p kernel.Permutation) kernel.Permutation {
	return r.timesI(p).Negated()
}

// terms returns the sum's constant, and its other terms in the order of their flips.
func (r register) terms(h *pauli.Sum) (constant float64, terms []kernel.Term) {
	var plain frame
	plain.reset(r)
	for _, t := range h.Terms {
		if t.X|t.Z == 0 {
			constant += t.Coefficient
		} else {
			terms = append(terms, kernel.Term{Permutation: plain.pauliString(t.X, t.Z), Coefficient: t.Coefficient})
		}
	}
	slices.SortStableFunc(terms, func(a, b kernel.Term) int { return cmp.Compare(a.Flip, b.Flip) })
	return constant, terms
}

// resized returns s with this length, in its own memory if that is enough. The
// entries are then whatever they were.
func resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length)
	}
	return s[:length]
}
