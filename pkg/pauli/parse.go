package pauli

import (
	"fmt"
	"strconv"
	"strings"
)

// Order says which end of a dense label such as XIZ is qubit 0.
type Order uint8

// The orders. The zero Order is unset.
const (
	Qubit0First Order = iota + 1
	Qubit0Last
)

// Options say what a Hamiltonian's text leaves open.
type Options struct {
	// Name opens each error message, as name:line.
	Name string
	// Order is needed for dense labels outside Qiskit's own syntax.
	Order Order
	// Qubits, unless zero, is the number of qubits, which the terms must fit.
	Qubits int
}

// Parse reads a Hamiltonian as OpenFermion prints it.
func Parse(text string, o Options) (*Sum, error) {
	var terms []Term
	for i, line := range strings.Split(strings.TrimSpace(text), "\n") {
		number, factors, _ := strings.Cut(strings.TrimRight(line, "]+ \r"), "[")
		c, err := strconv.ParseComplex(strings.TrimSpace(number), 128)
		if err != nil || imag(c) != 0 {
			return nil, fmt.Errorf("%s:%d: want a real coefficient", o.Name, i+1)
		}
		t := Term{Coefficient: real(c)}
		for _, factor := range strings.Fields(factors) {
			letter := uint64(strings.IndexByte("IXZY", factor[0]))
			q, err := strconv.ParseUint(factor[1:], 10, 6)
			if err != nil || letter > 3 {
				return nil, fmt.Errorf("%s:%d: want a Pauli operator such as X0", o.Name, i+1)
			}
			t.X |= letter & 1 << q
			t.Z |= letter >> 1 << q
		}
		terms = append(terms, t)
	}
	return NewSum(o.Qubits, terms), nil
}
