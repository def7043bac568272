package pauli

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// SignFlips returns the qubits on which Z gates take the states of one operator to
// those of a similar one. A chemistry program gives each orbital an arbitrary sign,
// so one molecule at two nearby bond lengths can differ by such gates.
//
// Z on a set of qubits negates the terms that flip an odd number of them. That
// gives a linear equation modulo 2 for each term, and the largest terms decide.
func SignFlips(from, to *Sum) uint64 {
	before := make(map[[2]uint64]float64, len(from.Terms))
	for _, t := range from.Terms {
		before[[2]uint64{t.X, t.Z}] = t.Coefficient
	}
	var products []Term
	for _, t := range to.Terms {
		if t.Coefficient *= before[[2]uint64{t.X, t.Z}]; t.Coefficient != 0 && t.X != 0 {
			products = append(products, t)
		}
	}
	slices.SortStableFunc(products, func(a, b Term) int { return cmp.Compare(math.Abs(b.Coefficient), math.Abs(a.Coefficient)) })

	// Row q of the eliminated system has q as its highest qubit.
	var rows [MaxQubits]struct {
		qubits uint64
		odd    bool
	}
	for _, t := range products {
		for x, odd := t.X, t.Coefficient < 0; x != 0; {
			row := &rows[bits.Len64(x)-1]
			if row.qubits == 0 {
				row.qubits, row.odd = x, odd
			}
			x, odd = x^row.qubits, odd != row.odd
		}
	}
	var flips uint64
	for q, row := range rows {
		if row.odd != (bits.OnesCount64(row.qubits&flips)%2 == 1) {
			flips |= 1 << q
		}
	}
	return flips
}
