// Package ket reads a state vector from the text that NumPy, Qiskit, Python or a
// spreadsheet make of it. It simulates nothing.
//
// Qubit q is bit q of an amplitude's index, as in Qiskit.
package ket

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"
	"strings"

	"gonum.org/v1/gonum/cmplxs"

	"qdd.dev/qdd/pkg/pauli"
)

const (
	// MaxQubits is the most qubits of a state given as text.
	MaxQubits = 20
	// MaxBytes is the size of the longest such text.
	MaxBytes = 64 << 20
	// rounding is how far from 1 a norm may be, where only the norm shows that
	// the text was understood. Two printed digits come this close.
	rounding = 0.02
	// negligible is the size of what a simulation leaves in place of a zero.
	negligible = 1e-12
)

// ErrOrder is wrapped by the error for a state whose qubit order is not known.
var ErrOrder = errors.New("say whether qubit 0 is the first or the last bit of a basis state")

// State has an amplitude for each basis state. Its norm is 1, and its largest
// amplitude is real and positive.
type State []complex128

// New scales amplitudes, which are not all zero, to a State in place.
func New(amplitudes []complex128) State {
	largest := amplitudes[cmplxs.MaxAbsIdx(amplitudes)]
	for i := range amplitudes {
		amplitudes[i] /= largest
	}
	cmplxs.ScaleReal(1/cmplxs.Norm(amplitudes, 2), amplitudes)
	return amplitudes
}

// Qubits returns the number of qubits.
func (s State) Qubits() int { return bits.Len(uint(len(s) - 1)) }

// IsReal reports whether every amplitude is real.
func (s State) IsReal() bool {
	return !slices.ContainsFunc(s, func(a complex128) bool { return math.Abs(imag(a)) > negligible })
}

// Parse reads a list of amplitudes, a table with a row for each, or those that are
// not zero beside their basis states. The order says where qubit 0 is when an
// index is written in binary. It may be unset for Qiskit's Statevector, and for a
// state that is the same in both. Errors open with the name.
func Parse(name, text string, order pauli.Order) (State, error) {
	if strings.ContainsRune(text, 0) {
		return nil, fmt.Errorf("%s: the file is not text: save the amplitudes with numpy.savetxt, or as CSV", name)
	}
	t, err := scan(text)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	s, err := t.state(order)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func (t *table) state(order pauli.Order) (State, error) {
	amplitudes, guessed, err := t.amplitudes()
	if err != nil {
		return nil, err
	}
	if n := len(amplitudes); n > 3 && bits.OnesCount(uint(n-1)) == 1 {
		return nil, fmt.Errorf("there are %d amplitudes, one more than a state has: if the first row is a heading of numbers, remove it", n)
	} else if n < 2 || n&(n-1) != 0 || n > 1<<MaxQubits {
		return nil, fmt.Errorf("there are %d amplitudes, and a state of 1 to %d qubits has 2, 4, 8 or a higher power of two", n, MaxQubits)
	}
	norm := cmplxs.Norm(amplitudes, 2)
	switch {
	case norm == 0:
		return nil, errors.New("every amplitude is zero")
	case !(norm < 1e150 && norm > 1e-150):
		return nil, fmt.Errorf("the norm is %g: scale the amplitudes to a norm of 1", norm)
	case math.Abs(norm-1) < rounding:
	case guessed != "":
		return nil, fmt.Errorf("read as %s, the state has a norm of %.4g and not 1: write one amplitude a line, such as 0.5-0.5j", guessed, norm)
	case areProbabilities(amplitudes):
		return nil, errors.New("these add up to 1 and their squares do not, so they look like probabilities: give amplitudes of norm 1")
	}
	s := New(amplitudes)
	switch {
	case order == pauli.Qubit0First:
		return s.reversed(), nil
	case order == 0 && !t.qiskit && !cmplxs.EqualApprox(s, s.reversed(), negligible):
		return nil, fmt.Errorf("the state changes if its qubits are reversed: %w", ErrOrder)
	}
	return s, nil
}

func areProbabilities(amplitudes []complex128) bool {
	signed := slices.ContainsFunc(amplitudes, func(a complex128) bool { return real(a) < 0 || imag(a) != 0 })
	return !signed && cmplx.Abs(cmplxs.Sum(amplitudes)-1) < rounding
}

func (s State) reversed() State {
	reversed := make(State, len(s))
	for i, a := range s {
		reversed[bits.Reverse32(uint32(i))>>(32-s.Qubits())] = a
	}
	return reversed
}
