package qcirc

import "math"

// bloch is a qubit's Bloch vector, or zero once the qubit may be entangled.
type bloch struct{ x, y, z float64 }

var direction = [...]bloch{
	AxisX: {1, 0, 0},
	AxisY: {0, 1, 0},
	AxisZ: {0, 0, 1},
	AxisH: {math.Sqrt2 / 2, 0, math.Sqrt2 / 2},
}

func (v bloch) dot(w bloch) float64 { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v bloch) cross(w bloch) bloch {
	return bloch{v.y*w.z - v.z*w.y, v.z*w.x - v.x*w.z, v.x*w.y - v.y*w.x}
}

// eigenvalue returns ±1 if the qubit is in an eigenstate of the axis, else 0.
func (v bloch) eigenvalue(axis Axis) float64 {
	if off := v.cross(direction[axis]); off.dot(off) > negligible*negligible {
		return 0
	}
	return math.Round(v.dot(direction[axis]))
}

// rotated applies Rodrigues' formula.
func (v bloch) rotated(axis Axis, angle float64) bloch {
	n := direction[axis]
	sin, cos := math.Sincos(angle)
	across, along := n.cross(v), n.dot(v)*(1-cos)
	return bloch{v.x*cos + across.x*sin + n.x*along, v.y*cos + across.y*sin + n.y*along, v.z*cos + across.z*sin + n.z*along}
}

// knownQubits follows each qubit's state until a gate entangles it.
type knownQubits [MaxQubits]bloch

// isBlindTo reports whether nothing is known about the gate's qubits.
func (k *knownQubits) isBlindTo(g *Gate) bool {
	return k[g.Target] == bloch{} && (g.Control == NoControl || k[g.Control] == bloch{})
}

// apply moves the known states past a gate.
func (k *knownQubits) apply(g Gate) {
	if k.isBlindTo(&g) {
		return
	}
	if g.Control != NoControl {
		var needed bool
		if g, needed = k.shrink(g); !needed {
			return
		}
	}
	if g.Control != NoControl {
		k[g.Target], k[g.Control] = bloch{}, bloch{}
	} else {
		k[g.Target] = k[g.Target].rotated(g.Kind.Def().Axis, g.turn())
	}
}

// shrink returns the least gate that does to the present state what g does,
// and false if g does nothing to it.
func (k *knownQubits) shrink(g Gate) (Gate, bool) {
	if g.mayChange() && g.isIdentity() {
		return g, false
	}
	if k.isBlindTo(&g) {
		return g, true
	}
	def := g.Kind.Def()
	onTarget := k[g.Target].eigenvalue(def.Axis)
	if g.Control == NoControl {
		return g, onTarget == 0
	}
	onControl := k[g.Control].eigenvalue(axisOn(&g, g.Control))
	target, control := g.Kind.OneQubitForm().On(int(g.Target)), int(g.Control)
	switch {
	case !def.Controlled && onControl != 0:
		return k.shrink(target.At(onControl * g.Angle))
	case !def.Controlled && onTarget != 0:
		return k.shrink(rotationAbout(def.Partner).On(control).At(onTarget * g.Angle))
	case onControl == 1, onTarget == 1 && !g.Kind.IsRotation():
		return g, false
	case onControl == -1:
		return k.shrink(target.At(g.Angle))
	case onTarget != 0 && g.Kind.IsRotation():
		// The target's phase, exp(∓iθ/2), falls on the control's |1⟩.
		return k.shrink(RZ.On(control).At(-onTarget * g.Angle / 2))
	case onTarget == -1:
		return k.shrink(Z.On(control))
	}
	return g, true
}

func rotationAbout(axis Axis) Kind { return [...]Kind{AxisX: RX, AxisY: RY, AxisZ: RZ}[axis] }
