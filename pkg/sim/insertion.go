package sim

import (
	"math"
	"slices"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
)

// InsertionGradients returns how fast the energy changes when one more rotation
// is put into the circuit, for every candidate at every position.
//
// A candidate a·P, on the Hamiltonian's qubits, stands for exp(−iθaP/2). Entry
// position·len(candidates)+k of the result is dE/dθ at θ = 0 with candidate k
// before gate position; the last position, len(c), is the end of the circuit. The
// result is in the memory of dst if that is enough.
//
// Derivatives add: that of CRY is the sum of those of Y/2 and −Y·Z/2, with Z on
// the control. An entry costs about a quarter of what a gate does in Evaluate.
func (s *Simulator) InsertionGradients(c qcirc.Circuit, candidates []pauli.Term, dst []float64) []float64 {
	if s.inserter == nil {
		s.inserter = new(inserter)
	}
	in, st := s.inserter, s.state
	st.loadWhole(c, slices.ContainsFunc(s.energy.terms, func(t kernel.Term) bool { return t.Flip >= st.imaginary }))
	st.forward()
	s.measure()

	dst = resized(dst, (len(c)+1)*len(candidates))
	in.frame.reset(st.register)
	for position := len(c); ; position-- {
		in.measure(st, candidates, dst[position*len(candidates):])
		if position == 0 {
			return dst
		}
		in.undo(st, c[position-1])
	}
}

// inserter walks a state and its adjoint back through a circuit, gate by gate.
type inserter struct {
	frame frame
	sweep kernel.Sweep
	// measured has the candidate of each of the sweep's rotations.
	measured []int
	slopes   []float64
}

func (in *inserter) measure(st *state, candidates []pauli.Term, gradients []float64) {
	in.sweep.Rotations, in.measured = in.sweep.Rotations[:0], in.measured[:0]
	for k, t := range candidates {
		gradients[k] = 0
		// A rotation that makes a real state imaginary has no slope under a real Hamiltonian.
		if g := st.generator(in.frame.pauliString(t.X, t.Z)); g.Flip < uint64(st.length) {
			in.sweep.Rotations = append(in.sweep.Rotations, kernel.NewRotation(g, 0, st.length))
			in.measured = append(in.measured, k)
		}
	}
	in.slopes = resized(in.slopes, len(candidates))
	clear(in.slopes)
	in.sweep.Measure(st.psi, st.lambda, in.slopes)
	for i, k := range in.measured {
		gradients[k] = candidates[k].Coefficient * in.slopes[i]
	}
}

func (in *inserter) undo(st *state, g qcirc.Gate) {
	var s step
	if !in.frame.absorb(g, &s) {
		return
	}
	in.sweep.Rotations = append(in.sweep.Rotations[:0], kernel.NewRotation(s.generator, s.control, st.length))
	sin, cos := math.Sincos((s.turn + g.Angle) / 2)
	in.sweep.Cos, in.sweep.Sin = append(in.sweep.Cos[:0], cos), append(in.sweep.Sin[:0], -sin)
	in.sweep.Forward(st.psi, 0)
	in.sweep.Forward(st.lambda, 0)
}
