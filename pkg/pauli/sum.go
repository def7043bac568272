// Package pauli describes Hamiltonians as real sums of Pauli strings: how they
// are read from text, the built-in spin models, and their symmetries.
//
// Qubit q is bit q of a mask and of a basis state's index.
package pauli

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// MaxQubits is the most qubits that a Sum may act on.
const MaxQubits = 64

// Term is a coefficient times a Pauli string. The string has X on the qubits
// set in X alone, Z on those set in Z alone, and Y on those set in both.
type Term struct {
	Coefficient float64
	X, Z        uint64
}

// Sum is a Hamiltonian. Its terms are sorted by X and then by Z, each string
// appears once, and no coefficient is zero.
type Sum struct {
	Qubits int
	Terms  []Term
}

// NewSum adds up the terms. The result acts on the given number of qubits, or
// on as many as the terms name if that is more.
func NewSum(qubits int, terms []Term) *Sum {
	sorted := slices.Clone(terms)
	slices.SortStableFunc(sorted, func(a, b Term) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z)) })
	merged := sorted[:0]
	for _, t := range sorted {
		qubits = max(qubits, bits.Len64(t.X|t.Z))
		if last := len(merged) - 1; last >= 0 && merged[last].X == t.X && merged[last].Z == t.Z {
			merged[last].Coefficient += t.Coefficient
		} else {
			merged = append(merged, t)
		}
	}
	return &Sum{Qubits: qubits, Terms: slices.DeleteFunc(merged, func(t Term) bool { return t.Coefficient == 0 })}
}

// IsReal reports whether the sum's matrix is real: every term has an even
// number of Ys.
func (s *Sum) IsReal() bool {
	return !slices.ContainsFunc(s.Terms, func(t Term) bool { return bits.OnesCount64(t.X&t.Z)%2 == 1 })
}

// String returns the term as OpenFermion prints it, such as "0.5 [X0 Z2]".
func (t Term) String() string {
	return strconv.FormatFloat(t.Coefficient, 'g', -1, 64) + " " + t.factors()
}

func (t Term) factors() string {
	var factors []string
	for rest := t.X | t.Z; rest != 0; rest &= rest - 1 {
		q := bits.TrailingZeros64(rest)
		factors = append(factors, string("IXZY"[t.X>>q&1|t.Z>>q&1<<1])+strconv.Itoa(q))
	}
	return "[" + strings.Join(factors, " ") + "]"
}

// String returns the sum as OpenFermion prints it, with exact coefficients.
func (s *Sum) String() string {
	lines := make([]string, len(s.Terms))
	for i, t := range s.Terms {
		lines[i] = t.String()
	}
	return strings.Join(lines, " +\n")
}
