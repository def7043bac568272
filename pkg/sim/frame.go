package sim

import (
	"fmt"
	"math"
	"math/bits"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/qcirc"
)

// frame turns a circuit into rotations alone, reading it from its last gate to
// its first.
//
// X, Y, Z, S, SDG, CNOT and CZ take basis states to basis states and Pauli
// strings to Pauli strings. So they can all be moved to the front of the circuit,
// where they only choose the starting basis state, at the price of changing the
// strings of the rotations that they pass. A frame is the product C of the gates
// moved so far.
type frame struct {
	register
	// x[q] is C·X_q·C†, and z[q] is C·Z_q·C†, which stays diagonal.
	x, z [MaxQubits]kernel.Permutation
	// start is the basis state C|0…0⟩, up to a phase.
	start uint64
}

// step is a rotation that is left once a frame has absorbed what it can.
type step struct {
	generator kernel.Permutation
	// control is as kernel.NewRotation takes it.
	control uint64
	// gate is the place in the circuit, and slot the place in the gradient or noSlot.
	gate, slot int32
	// turn is the angle of a step with no slot.
	turn float64
}

const noSlot = -1

func (f *frame) reset(r register) {
	f.register, f.start = r, 0
	for q := range r.qubits {
		f.x[q], f.z[q] = kernel.Permutation{Flip: 1 << q}, kernel.Permutation{Sign: 1 << q}
	}
}

// pauli returns C·P·C† for a Pauli operator on one qubit.
func (f *frame) pauli(axis qcirc.Axis, q int8) kernel.Permutation {
	switch axis {
	case qcirc.AxisX:
		return f.x[q]
	case qcirc.AxisZ:
		return f.z[q]
	}
	return f.timesI(f.x[q].Times(f.z[q]))
}

// pauliString returns C·P·C† for a string given as in a pauli.Term.
func (f *frame) pauliString(x, z uint64) (p kernel.Permutation) {
	axes := [...]qcirc.Axis{1: qcirc.AxisX, 2: qcirc.AxisZ, 3: qcirc.AxisY}
	for rest := x | z; rest != 0; rest &= rest - 1 {
		q := bits.TrailingZeros64(rest)
		p = p.Times(f.pauli(axes[x>>q&1|z>>q&1<<1], int8(q)))
	}
	return p
}

// absorb moves the frame to before a gate. It reports whether a step remains,
// and if so sets its generator, control and turn.
func (f *frame) absorb(g qcirc.Gate, s *step) bool {
	def, t, c := g.Kind.Def(), g.Target, g.Control
	if int(max(t, c)) >= f.qubits {
		panic(fmt.Sprintf("sim: gate %s does not fit on %d qubits", g, f.qubits))
	}
	switch {
	case def.Axis == qcirc.AxisH: // Z, then a quarter turn about Y
		s.generator, s.control, s.turn = f.generator(f.pauli(qcirc.AxisY, t)), 0, math.Pi/2
		f.absorbPauli(qcirc.AxisZ, t)
		return true
	case def.Turn == math.Pi && def.Controlled:
		f.absorbControlled(def.Axis, t, c)
		return false
	case def.Turn == math.Pi:
		f.absorbPauli(def.Axis, t)
		return false
	case def.Axis == qcirc.AxisZ && math.Abs(def.Turn) == math.Pi/2:
		if f.x[t] = f.pauli(qcirc.AxisY, t); def.Turn < 0 {
			f.x[t] = f.x[t].Negated()
		}
		return false
	}
	p := f.pauli(def.Axis, t)
	if def.Partner != qcirc.NoAxis {
		p = p.Times(f.pauli(def.Partner, c))
	}
	s.generator, s.control, s.turn = f.generator(p), 0, def.Turn
	if def.Controlled {
		s.control = f.z[c].Negated().Sign
	}
	return true
}

func (f *frame) absorbPauli(axis qcirc.Axis, q int8) {
	if axis != qcirc.AxisX {
		f.x[q] = f.x[q].Negated()
	}
	if axis != qcirc.AxisZ {
		f.z[q] = f.z[q].Negated()
		f.start ^= f.x[q].Flip &^ f.imaginary
	}
}

func (f *frame) absorbControlled(axis qcirc.Axis, target, control int8) {
	f.x[control] = f.x[control].Times(f.pauli(axis, target))
	if axis != qcirc.AxisX {
		f.x[target] = f.x[target].Times(f.z[control])
	}
	if axis != qcirc.AxisZ {
		f.z[target] = f.z[target].Times(f.z[control])
	}
}
