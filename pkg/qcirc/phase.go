package qcirc

import "slices"

// WithZ returns a circuit of the same structure whose state is this one's followed
// by Z on the qubits of a mask, up to a global phase. Moved back to the start,
// where they do nothing, those gates only negate the rotations that they pass.
// It fails if they meet H, SX, or a frozen rotation that they would negate.
func (c Circuit) WithZ(mask uint64) (Circuit, bool) {
	c = slices.Clone(c)
	opposes := func(axis Axis, qubit int8) bool { return axis != NoAxis && axis != AxisZ && mask>>qubit&1 == 1 }
	for i, g := range slices.Backward(c) {
		def := g.Kind.Def()
		switch {
		case opposes(def.Axis, g.Target) == opposes(def.Partner, g.Control):
		case g.IsParameter():
			c[i].Angle = -g.Angle
		case g.Kind == CNOT:
			mask ^= 1 << g.Control
		case g.Kind != X && g.Kind != Y:
			return nil, false
		}
	}
	return c, true
}
