package search

import (
	"math"

	"gonum.org/v1/gonum/num/quat"

	"qdd.dev/qdd/pkg/qcirc"
)

// turn is a one-qubit unitary up to its phase: Real − i(Imag·X + Jmag·Y + Kmag·Z).
type turn quat.Number

var noTurn = turn{Real: 1}

// then returns the turn followed by a one-qubit gate.
func (t turn) then(g qcirc.Gate) turn {
	def := g.Kind.Def()
	sin, cos := math.Sincos((def.Turn + g.Angle) / 2)
	next := quat.Number{Real: cos}
	switch def.Axis {
	case qcirc.AxisX:
		next.Imag = sin
	case qcirc.AxisY:
		next.Jmag = sin
	case qcirc.AxisZ:
		next.Kmag = sin
	default:
		next.Imag, next.Kmag = sin/math.Sqrt2, sin/math.Sqrt2
	}
	return turn(quat.Mul(next, quat.Number(t)))
}

// euler returns the angles of the RZ, RY and RZ that make the turn, in that order.
func (t turn) euler() (first, tilt, last float64) {
	sum, difference := math.Atan2(t.Kmag, t.Real), math.Atan2(-t.Imag, t.Jmag)
	return sum - difference, 2 * math.Atan2(math.Hypot(t.Imag, t.Jmag), math.Hypot(t.Real, t.Kmag)), sum + difference
}
