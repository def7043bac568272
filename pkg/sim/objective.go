// Package sim simulates circuits on state vectors in double precision. It
// evaluates energies and their gradients, minimises them over a circuit's angles
// (VQE), and computes the exact and mean-field energies to compare with.
//
// A result depends on its inputs and on the kernel path, never on the number of
// threads or on what was computed before.
package sim

import (
	"math"

	"qdd.dev/qdd/pkg/qcirc"
)

// Objective is a function of a circuit, of which lower values are better. It
// never changes, and goroutines may share it.
type Objective interface {
	NewEvaluator() Evaluator
	// EvaluatorBytes returns about how much memory one Evaluator needs.
	EvaluatorBytes() int64
	// WithThreads returns the same function, whose Evaluators each spread a large
	// state over this many threads.
	WithThreads(threads int) Objective
}

// Evaluator computes an Objective for one goroutine.
type Evaluator interface {
	// Evaluate returns the circuit's value. Unless gradient is nil, it gets the
	// derivative by the angle of each rotation in order, frozen or not.
	Evaluate(c qcirc.Circuit, gradient []float64) float64
}

// MaxQubits is the most qubits that a state may have. Memory runs out far sooner.
const MaxQubits = 56

// StateBytes returns the memory that evaluating, optimising or solving exactly
// needs on this many qubits, beside the Hamiltonian: two vectors of complex
// amplitudes. Past MaxQubits it is the largest int64.
func StateBytes(qubits int) int64 {
	if qubits > MaxQubits {
		return math.MaxInt64
	}
	return 2 * 16 << max(qubits, minBits)
}
