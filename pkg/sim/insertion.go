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
		in.undo(st, c[position-1:position])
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
	rotations := resized(in.sweep.Rotations, len(candidates))
	in.measured = in.measured[:0]
	for k, t := range candidates {
		gradients[k] = 0
		// A rotation that makes a real state imaginary has no slope under a real Hamiltonian.
		if g := st.generator(in.frame.pauliString(t.X, t.Z)); g.Flip < uint64(st.length) {
			kernel.Whole(st.length).Prepare(&rotations[len(in.measured)], g, 0)
			in.measured = append(in.measured, k)
		}
	}
	in.sweep.Rotations, in.slopes = rotations[:len(in.measured)], resized(in.slopes, len(in.measured))
	clear(in.slopes)
	in.sweep.Measure(st.psi, st.lambda, in.slopes)
	for i, k := range in.measured {
		gradients[k] = candidates[k].Coefficient * in.slopes[i]
	}
}

func (in *inserter) undo(st *state, gate qcirc.Circuit) {
	var room [1]step
	for _, s := range in.frame.absorb(gate, room[:]) {
		in.sweep.Rotations = resized(in.sweep.Rotations, 1)
		kernel.Whole(st.length).Prepare(&in.sweep.Rotations[0], s.generator, s.control)
		sin, cos := math.Sincos((s.turn + gate[0].Angle) / 2)
		in.sweep.Cos, in.sweep.Sin = append(in.sweep.Cos[:0], cos), append(in.sweep.Sin[:0], -sin)
		in.sweep.Forward(st.psi, 0)
		in.sweep.Forward(st.lambda, 0)
	}
}
