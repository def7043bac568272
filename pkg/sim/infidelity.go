package sim

import (
	"math/bits"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/qcirc"
)

// Infidelity is the Objective 1 − |⟨target|ψ⟩|², for the state ψ that a circuit
// prepares. Circuits must fit on the target's qubits.
type Infidelity struct {
	register
	// target and turned are the target and i times it, laid out as a state is.
	target, turned []float64
	threads        int
}

// NewInfidelity returns the infidelity to a state of norm 1, given as an amplitude
// for each basis state.
func NewInfidelity(amplitudes []complex128) *Infidelity {
	f := &Infidelity{register: newRegister(bits.Len(uint(len(amplitudes) - 1)))}
	f.target, f.turned = make([]float64, 2*f.imaginary), make([]float64, 2*f.imaginary)
	re, im := f.parts(f.target)
	turnedRe, turnedIm := f.parts(f.turned)
	for i, a := range amplitudes {
		re[i], im[i], turnedRe[i], turnedIm[i] = real(a), imag(a), -imag(a), real(a)
	}
	return f
}

// NewEvaluator implements Objective.
func (f *Infidelity) NewEvaluator() Evaluator {
	return &infidelityEvaluator{f, newState(f.register, f.threads)}
}

// EvaluatorBytes implements Objective.
func (f *Infidelity) EvaluatorBytes() int64 { return StateBytes(f.qubits) }

// WithThreads implements Objective.
func (f *Infidelity) WithThreads(threads int) Objective {
	threaded := *f
	threaded.threads = threads
	return &threaded
}

type infidelityEvaluator struct {
	infidelity *Infidelity
	state      *state
}

func (e *infidelityEvaluator) Evaluate(c qcirc.Circuit, gradient []float64) float64 {
	st := e.state
	st.loadWhole(c)
	st.forward()
	// A real state meets only the first half of each vector.
	target, turned := e.infidelity.target[:st.length], e.infidelity.turned[:st.length]
	re, im := kernel.Dot(st.psi, target), kernel.Dot(st.psi, turned)
	if gradient != nil {
		st.lambda = resized(st.lambda, st.length)
		kernel.Combine(st.lambda, -re, target, -im, turned)
		st.backward(gradient)
	}
	return max(0, 1-re*re-im*im)
}

// Amplitudes returns the state that a circuit prepares on this many qubits, up to
// a global phase.
func Amplitudes(c qcirc.Circuit, qubits int) []complex128 {
	st := newState(newRegister(qubits), 1)
	st.load(c)
	st.forward()
	return st.amplitudes(nil)
}
