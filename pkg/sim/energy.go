package sim

import (
	"math"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
)

// Energy is the Objective ⟨ψ|H|ψ⟩: the expectation value of a Pauli sum in the
// state that a circuit prepares. Circuits must fit on the sum's qubits.
type Energy struct {
	register
	constant float64
	terms    []kernel.Term
	threads  int
}

// NewEnergy returns the energy under a Hamiltonian of at most MaxQubits qubits.
// It allocates no state.
func NewEnergy(h *pauli.Sum) *Energy {
	e := &Energy{register: newRegister(h.Qubits)}
	e.constant, e.terms = e.register.terms(h)
	return e
}

// NewEvaluator returns a new Simulator.
func (e *Energy) NewEvaluator() Evaluator { return e.NewSimulator() }

// EvaluatorBytes implements Objective.
func (e *Energy) EvaluatorBytes() int64 {
	return min(StateBytes(e.qubits), math.MaxInt64/2) + int64(keptOperators(e.terms)*len(e.terms))*termBytes
}

// WithThreads implements Objective. Threads help from about 18 qubits.
func (e *Energy) WithThreads(threads int) Objective {
	threaded := *e
	threaded.threads = threads
	return &threaded
}

// Simulator is the Evaluator of an Energy. It is quickest when a circuit has the
// structure of the one before, and it allocates only to grow.
type Simulator struct {
	energy    *Energy
	state     *state
	operators operators
	operator  *kernel.Operator
	multiply  func(from, to int) float64
}

// NewSimulator is NewEvaluator, for callers that need more than Evaluate.
func (e *Energy) NewSimulator() *Simulator {
	s := &Simulator{energy: e, state: newState(e.register, e.threads), operators: operators{terms: e.terms}}
	s.multiply = func(from, to int) float64 { return s.operator.Apply(s.state.lambda[from:to], s.state.psi, from) }
	return s
}

// Evaluate implements Evaluator. Rotations by exactly zero cost about a quarter
// of others, so one call can give the slopes of many gates that might be inserted.
func (s *Simulator) Evaluate(c qcirc.Circuit, gradient []float64) float64 {
	st := s.state
	st.load(c)
	st.forward()
	s.operator = s.operators.on(&st.reach, &st.chart)
	st.lambda = resized(st.lambda, st.length)
	energy := s.energy.constant + st.ranges.sum(st.length, st.threads, s.multiply)
	if gradient != nil {
		st.backward(gradient)
	}
	return energy
}

// Amplitudes returns the state that the circuit prepares, up to a global phase,
// in the memory of dst if that is enough. They are real if the gates all are.
func (s *Simulator) Amplitudes(c qcirc.Circuit, dst []complex128) []complex128 {
	s.state.load(c)
	s.state.forward()
	return s.state.amplitudes(dst)
}
