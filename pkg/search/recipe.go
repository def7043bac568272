package search

import (
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

const quarterTurn = math.Pi / 2

// step is one gate of a recipe. If it is a rotation, its angle is offset plus
// share times that of the gate being made.
type step struct {
	kind          qcirc.Kind
	offset, share float64
}

// recipes lists ways to make a gate up to a global phase, the shortest first.
var recipes = []struct {
	makes qcirc.Kind
	steps []step
}{
	{qcirc.RY, []step{{qcirc.RZ, -quarterTurn, 0}, {qcirc.RX, 0, 1}, {qcirc.RZ, quarterTurn, 0}}},
	{qcirc.RY, []step{{kind: qcirc.SDG}, {qcirc.RX, 0, 1}, {kind: qcirc.S}}},
	{qcirc.RY, []step{{kind: qcirc.SX}, {qcirc.RZ, math.Pi, 1}, {kind: qcirc.SX}, {qcirc.RZ, math.Pi, 0}}},
	{qcirc.RZ, []step{{qcirc.RX, -quarterTurn, 0}, {qcirc.RY, 0, 1}, {qcirc.RX, quarterTurn, 0}}},
	{qcirc.RZ, []step{{kind: qcirc.H}, {qcirc.RX, 0, 1}, {kind: qcirc.H}}},
	{qcirc.RX, []step{{qcirc.RZ, quarterTurn, 0}, {qcirc.RY, 0, 1}, {qcirc.RZ, -quarterTurn, 0}}},
	{qcirc.RX, []step{{kind: qcirc.H}, {qcirc.RZ, 0, 1}, {kind: qcirc.H}}},
	{qcirc.CNOT, []step{{qcirc.RY, -quarterTurn, 0}, {kind: qcirc.CZ}, {qcirc.RY, quarterTurn, 0}}},
	{qcirc.CNOT, []step{{kind: qcirc.H}, {kind: qcirc.CZ}, {kind: qcirc.H}}},
}

// entanglers lists what can stand for a CNOT from qubit 1 to qubit 0 in the tree of
// a site, the cheapest first. CRY flips its target with other signs, which is as good.
var entanglers = func() []qcirc.Circuit {
	const q = quarterTurn
	rx, ry, rz := qcirc.RX.On, qcirc.RY.On, qcirc.RZ.On
	pair := func(kind qcirc.Kind, angle float64) qcirc.Gate { return kind.OnPair(0, 1).At(angle) }
	return []qcirc.Circuit{
		{pair(qcirc.CNOT, 0)},
		{pair(qcirc.CRY, math.Pi)},
		{pair(qcirc.CRX, math.Pi), rz(1).At(q)},
		{pair(qcirc.XZ, -q), rz(1).At(q), rx(0).At(q)},
		{ry(0).At(-q), pair(qcirc.CRZ, math.Pi), rz(1).At(q), ry(0).At(q)},
		{ry(0).At(-q), pair(qcirc.ZZ, -q), rz(1).At(q), rz(0).At(q), ry(0).At(q)},
		{ry(1).At(q), pair(qcirc.XX, -q), ry(1).At(-q), rz(1).At(q), rx(0).At(q)},
	}
}()

// appendEntangler appends the kit's entangler, or its inverse, in the place of a CNOT.
func (k *kit) appendEntangler(d draft, cnot qcirc.Gate, inverse bool) draft {
	start, wires := len(d), [2]int8{cnot.Target, cnot.Control}
	for _, g := range k.entangler {
		if g.Target = wires[g.Target]; g.Control != qcirc.NoControl {
			g.Control = wires[g.Control]
		}
		if inverse && g.Kind.IsRotation() {
			g.Angle = -g.Angle
		}
		d = d.with(g)
	}
	if inverse {
		slices.Reverse(d[start:])
	}
	return d
}

// allows reports whether a whole circuit is within the caps, once in the user's gates.
func (k *kit) allows(whole qcirc.Circuit) bool {
	if !k.tight() {
		return k.space.MaxCNOTs.Allows(whole.CNOTs())
	}
	return k.space.AllowsSize(k.lower(k.lower(whole, true), false).Size())
}

// present returns the same state by as few of the user's gates as rewriting gives.
func (k *kit) present(whole qcirc.Circuit) qcirc.Circuit {
	return qcirc.Simplify(k.lower(qcirc.Simplify(k.lower(whole, true), k.space), false), k.space)
}

// lower writes out the recipes of the two-qubit gates, or of all gates. In that
// order, the rotations of the first merge with their neighbours while they still can.
func (k *kit) lower(whole qcirc.Circuit, twoQubitOnly bool) qcirc.Circuit {
	l := lowering{kit: k, twoQubitOnly: twoQubitOnly}
	if !slices.ContainsFunc(whole, l.expands) {
		return whole
	}
	l.circuit = append(make(qcirc.Circuit, 0, 4*len(whole)), whole[:len(k.space.Prefix)]...)
	for _, g := range k.space.Body(whole) {
		l.add(g)
	}
	return l.circuit
}

// lowering writes out recipes, and merges the rotations where two of them meet.
type lowering struct {
	kit          *kit
	twoQubitOnly bool
	circuit      qcirc.Circuit
	// last is one more than the index of the body's last gate on each wire.
	last [qcirc.MaxQubits]int32
}

func (l *lowering) expands(g qcirc.Gate) bool {
	return l.kit.recipes[g.Kind] != nil && (g.Kind.IsTwoQubit() || !l.twoQubitOnly)
}

func (l *lowering) add(g qcirc.Gate) {
	if l.expands(g) {
		for _, s := range l.kit.recipes[g.Kind] {
			part := s.kind.On(int(g.Target)).At(s.offset + s.share*g.Angle)
			if s.kind.IsTwoQubit() {
				part.Control = g.Control
			}
			l.add(part)
		}
		return
	}
	if i := l.last[g.Target] - 1; i >= 0 && g.Kind.IsRotation() && !g.Kind.IsTwoQubit() && l.circuit[i].Kind == g.Kind {
		l.circuit[i].Angle += g.Angle
		return
	}
	l.circuit = append(l.circuit, g)
	l.last[g.Target] = int32(len(l.circuit))
	if g.Kind.IsTwoQubit() {
		l.last[g.Control] = int32(len(l.circuit))
	}
}
