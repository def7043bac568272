package qcirc

import (
	"math"

	"gonum.org/v1/gonum/num/quat"
)

// Turn is a one-qubit unitary up to its phase: Real − i(Imag·X + Jmag·Y + Kmag·Z).
type Turn quat.Number

// NoTurn is the identity.
var NoTurn = Turn{Real: 1}

// Then returns the turn followed by a one-qubit gate.
func (t Turn) Then(g Gate) Turn {
	def := g.Kind.Def()
	sin, cos := math.Sincos((def.Turn + g.Angle) / 2)
	next := quat.Number{Real: cos}
	switch def.Axis {
	case AxisX:
		next.Imag = sin
	case AxisY:
		next.Jmag = sin
	case AxisZ:
		next.Kmag = sin
	default:
		next.Imag, next.Kmag = sin/math.Sqrt2, sin/math.Sqrt2
	}
	return Turn(quat.Mul(next, quat.Number(t)))
}

// Euler returns the angles of the RZ, RY and RZ that make the turn, in that
// order. The tilt is from 0 to π.
func (t Turn) Euler() (first, tilt, last float64) {
	sum, difference := math.Atan2(t.Kmag, t.Real), math.Atan2(-t.Imag, t.Jmag)
	return sum - difference, 2 * math.Atan2(math.Hypot(t.Imag, t.Jmag), math.Hypot(t.Real, t.Kmag)), sum + difference
}

// InRotations returns a circuit of RY, RZ and CNOT that prepares the same state,
// at no more cost in CNOTs.
func (c Circuit) InRotations() (rotations Circuit) {
	for _, g := range (Ansatz{Circuit: c}).Lower().Circuit {
		if q := int(g.Target); g.Kind == CNOT || g.Kind == RY || g.Kind == RZ {
			rotations = append(rotations, g)
		} else {
			first, tilt, last := NoTurn.Then(g).Euler()
			rotations = append(rotations, RZ.On(q).At(first), RY.On(q).At(tilt), RZ.On(q).At(last))
		}
	}
	return Simplify(rotations, &Space{Qubits: c.Qubits(), Gates: []Kind{RY, RZ, CNOT}})
}
