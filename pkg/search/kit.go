package search

import (
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

const quarterTurn = math.Pi / 2

// kit holds the gates that the search works with: the user's, and those that a
// recipe makes of them at no cost in CNOTs. Working with RY and CNOT wherever
// they can be made gives every such gate set the same edits, and real amplitudes.
type kit struct {
	space *qcirc.Space
	has   [qcirc.NumKinds]bool
	// recipes has an entry for each gate that is made of others.
	recipes map[qcirc.Kind][]step
	// real is set if the search keeps to real amplitudes.
	real bool
	// axes are the rotations that each wire gets between its two-qubit gates.
	axes []qcirc.Kind
	// rotations and fixed list the gates that edits insert one at a time.
	rotations, fixed []qcirc.Gate
}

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

func newKit(space *qcirc.Space, realObjective bool) *kit {
	k := &kit{space: space, recipes: map[qcirc.Kind][]step{}}
	for _, kind := range space.Gates {
		k.has[kind] = true
	}
	for range 3 { // The longest chain is RX from RZ and H, then RY, then CNOT.
		for _, r := range recipes {
			if !k.has[r.makes] && !slices.ContainsFunc(r.steps, func(s step) bool { return !k.has[s.kind] }) {
				k.has[r.makes], k.recipes[r.makes] = true, r.steps
			}
		}
	}
	k.real = realObjective && k.entangles()
	for _, axis := range []qcirc.Kind{qcirc.RY, qcirc.RZ, qcirc.RX} {
		if k.has[axis] && len(k.axes) < 2 && (axis == qcirc.RY || !k.real) {
			k.axes = append(k.axes, axis)
		}
	}
	k.listGates()
	return k
}

// entangles reports whether the kit can make Pauli rotations of RY and CNOT.
func (k *kit) entangles() bool { return k.has[qcirc.RY] && k.has[qcirc.CNOT] }

// turnsFreely reports whether the axes reach every one-qubit gate that matters.
func (k *kit) turnsFreely() bool { return k.real || k.has[qcirc.RY] && k.has[qcirc.RZ] }

// tight reports whether one-qubit gates count against a cap.
func (k *kit) tight() bool {
	var none qcirc.Cap
	return k.space.MaxGates != none || k.space.MaxDepth != none || k.space.MaxParameters != none
}

func (k *kit) listGates() {
	for _, kind := range qcirc.Kinds() {
		if !k.inserts(kind) {
			continue
		}
		list := &k.fixed
		if kind.IsRotation() {
			list = &k.rotations
		}
		for target := range k.space.Qubits {
			if !kind.IsTwoQubit() {
				*list = append(*list, kind.On(target))
				continue
			}
			for control := range k.space.Qubits {
				if k.space.Coupling.Joins(target, control) {
					*list = append(*list, kind.OnPair(target, control))
				}
			}
		}
	}
}

// inserts reports whether a gate adds anything to the axes and to Pauli rotations
// made of CNOTs. A native two-qubit rotation then saves only gates and depth.
func (k *kit) inserts(kind qcirc.Kind) bool {
	switch {
	case !k.has[kind]:
		return false
	case !kind.IsTwoQubit():
		return !k.turnsFreely() && !kind.IsRotation()
	case !k.entangles() || !k.turnsFreely() || kind == qcirc.CNOT:
		return true
	case kind.IsRotation():
		return k.tight() && (!k.real || isReal(kind))
	}
	return k.tight()
}

// isReal reports whether a gate's matrix is real, up to a global phase.
func isReal(kind qcirc.Kind) bool {
	def := kind.Def()
	return def.Turn == math.Pi || kind.IsRotation() && (def.Axis == qcirc.AxisY) != (def.Partner == qcirc.AxisY)
}

// lower returns a whole circuit in the user's gates.
func (k *kit) lower(whole qcirc.Circuit) qcirc.Circuit {
	if !slices.ContainsFunc(whole, func(g qcirc.Gate) bool { return !k.space.Has(g.Kind) }) {
		return whole
	}
	l := lowering{kit: k, circuit: append(make(qcirc.Circuit, 0, 4*len(whole)), whole[:len(k.space.Prefix)]...)}
	for _, g := range k.space.Body(whole) {
		l.add(g)
	}
	return l.circuit
}

// allows reports whether a whole circuit is within the caps once lowered.
func (k *kit) allows(whole qcirc.Circuit) bool {
	if !k.tight() {
		return k.space.MaxCNOTs.Allows(whole.CNOTs())
	}
	return k.space.AllowsSize(k.lower(whole).Size())
}

// lowering writes out recipes, and merges the rotations where two of them meet.
type lowering struct {
	kit     *kit
	circuit qcirc.Circuit
	// last is one more than the index of the body's last gate on each wire.
	last [qcirc.MaxQubits]int32
}

func (l *lowering) add(g qcirc.Gate) {
	if !l.kit.space.Has(g.Kind) {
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
