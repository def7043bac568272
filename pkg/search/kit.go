package search

import (
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// kit holds the gates that the search works with: the user's, and those that a
// recipe makes of them at no cost in CNOTs. Working with RY and CNOT wherever
// they can be made gives every such gate set the same edits, and real amplitudes.
type kit struct {
	space *qcirc.Space
	has   [qcirc.NumKinds]bool
	// recipes has an entry for each gate that is made of others.
	recipes [qcirc.NumKinds][]step
	// entangler is nil if no tree of gates can spread a rotation over a Pauli string.
	entangler qcirc.Circuit
	// real is set if the search keeps to real amplitudes.
	real bool
	// axes are the rotations that each wire gets between its two-qubit gates.
	axes []qcirc.Kind
	// rotations and fixed list the gates that edits insert one at a time.
	rotations, fixed []qcirc.Gate
}

func newKit(space *qcirc.Space, realObjective bool) *kit {
	k := &kit{space: space}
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
	for _, gates := range entanglers {
		if k.entangler == nil && k.has[qcirc.RY] && !slices.ContainsFunc(gates, func(g qcirc.Gate) bool { return !k.has[g.Kind] }) {
			k.entangler = gates
		}
	}
	k.real = realObjective && k.has[qcirc.RY] && (k.has[qcirc.CNOT] || k.has[qcirc.CRY])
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
