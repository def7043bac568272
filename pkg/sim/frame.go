package sim

import (
	"math"
	"math/bits"
	"slices"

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
	// images[1+q] is for qubit q. The first, for NoControl, holds only identities.
	images []images
	// start is the basis state C|0…0⟩, up to a phase.
	start uint64
}

// images has C·P·C† for each Pauli operator P on a qubit, by its axis. That of
// NoAxis is the identity, and that of Z stays diagonal.
type images [qcirc.AxisZ + 1]kernel.Permutation

// step is a rotation that is left once a frame has absorbed what it can.
type step struct {
	generator kernel.Permutation
	// control is as a kernel.Rotation takes it.
	control uint64
	// The angle is turn plus that of the gate at this place in the circuit.
	gate int
	turn float64
}

// recipe splits a gate into what a frame absorbs and then a step.
type recipe struct {
	// absorbed is the axis of the gate that the frame absorbs, if any: a Pauli
	// operator, controlled or not, or else S or SDG as quarters is 1 or −1.
	absorbed qcirc.Axis
	quarters int8
	// axis is that of the step, if any. The other fields are as in a qcirc.Def.
	axis, partner qcirc.Axis
	turn          float64
	// controlled has every bit set if the gate has a control.
	controlled uint64
	// angles is 1 for a gate that takes an angle.
	angles int
}

var recipes = func() (all [qcirc.NumKinds]recipe) {
	for kind := range qcirc.NumKinds {
		def, r := kind.Def(), &all[kind]
		switch {
		case def.Axis == qcirc.AxisH:
			r.absorbed, r.axis, r.turn = qcirc.AxisZ, qcirc.AxisY, math.Pi/2
		case def.Turn == math.Pi:
			r.absorbed = def.Axis
		case def.Axis == qcirc.AxisZ && math.Abs(def.Turn) == math.Pi/2:
			r.absorbed, r.quarters = def.Axis, int8(math.Copysign(1, def.Turn))
		default:
			r.axis, r.partner, r.turn = def.Axis, def.Partner, def.Turn
		}
		if kind.IsRotation() {
			r.angles = 1
		}
		if def.Controlled {
			r.controlled = math.MaxUint64
		}
	}
	return all
}()

func (f *frame) reset(r register) {
	f.register, f.start, f.images = r, 0, resized(f.images, 1+r.qubits)
	for q := range r.qubits {
		f.set(&f.images[1+q], kernel.Permutation{Flip: 1 << q}, kernel.Permutation{Sign: 1 << q})
	}
}

func (f *frame) set(qubit *images, x, z kernel.Permutation) {
	qubit[qcirc.AxisX], qubit[qcirc.AxisY], qubit[qcirc.AxisZ] = x, f.timesI(x.Times(z)), z
}

// pauliString returns C·P·C† for a string given as in a pauli.Term.
func (f *frame) pauliString(x, z uint64) (p kernel.Permutation) {
	axes := [...]qcirc.Axis{1: qcirc.AxisX, 2: qcirc.AxisZ, 3: qcirc.AxisY}
	for rest := x | z; rest != 0; rest &= rest - 1 {
		q := bits.TrailingZeros64(rest)
		p = p.Times(f.images[1+q][axes[x>>q&1|z>>q&1<<1]])
	}
	return p
}

// absorb moves the frame to before some gates. It puts the steps that remain at
// the end of room, which is as long as the gates are, and returns them.
func (f *frame) absorb(gates qcirc.Circuit, room []step) []step {
	first := len(gates)
	for i := range slices.Backward(gates) {
		g := &gates[i]
		r, target, control := &recipes[g.Kind], &f.images[1+g.Target], &f.images[1+g.Control]
		// Writing a step that may not be kept costs less than a mispredicted branch.
		s := &room[first-1]
		s.generator = f.generator(target[r.axis].Times(control[r.partner]))
		s.control, s.gate, s.turn = control[qcirc.AxisZ].Negated().Sign&r.controlled, i, r.turn
		if r.axis != qcirc.NoAxis {
			first--
		}
		if r.absorbed != qcirc.NoAxis {
			f.absorbOne(r, target, control)
		}
	}
	return room[first:]
}

func (f *frame) absorbOne(r *recipe, target, control *images) {
	if r.quarters != 0 {
		x := target[qcirc.AxisY]
		if r.quarters < 0 {
			x = x.Negated()
		}
		f.set(target, x, target[qcirc.AxisZ])
		return
	}
	// A Pauli operator negates the other two on its qubit. With a control it
	// multiplies them by the control's Z, and the control's X and Y by itself.
	own, factor := target[r.absorbed], kernel.Permutation{Sign: kernel.One}
	if r.controlled != 0 {
		factor = control[qcirc.AxisZ]
		control[qcirc.AxisX], control[qcirc.AxisY] = control[qcirc.AxisX].Times(own), control[qcirc.AxisY].Times(own)
	} else {
		f.start ^= own.Flip &^ f.imaginary
	}
	a, b := &target[r.absorbed%3+1], &target[(r.absorbed+1)%3+1]
	*a, *b = a.Times(factor), b.Times(factor)
}
