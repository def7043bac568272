package qcirc

import "slices"

// Lower returns the ansatz in CNOTs, one-qubit gates and the gates to keep. Its
// unitary is the same, and so is its CNOT cost.
func (a Ansatz) Lower(keep ...Kind) Ansatz {
	lowered := Ansatz{Circuit: make(Circuit, 0, len(a.Circuit)), Names: a.Names}
	uses := a.UsesByGate()
	for i, g := range a.Circuit {
		// Each rotation among the parts has its share of g's angle as its own.
		parts := Circuit{g.At(1)}
		if g.Kind.IsTwoQubit() && g.Kind != CNOT && !slices.Contains(keep, g.Kind) {
			parts = lower(g)
		}
		for _, part := range parts {
			for _, use := range uses[i] {
				if part.Kind.IsRotation() {
					lowered.Uses = append(lowered.Uses, Use{len(lowered.Circuit), use.Parameter, use.Scale * part.Angle})
				}
			}
			part.Frozen = g.Frozen
			lowered.Circuit = append(lowered.Circuit, part.At(part.Angle*g.Angle))
		}
	}
	return lowered
}

// lower spells out a two-qubit gate, at an angle of 1 if it takes one.
func lower(g Gate) Circuit {
	def, t, c := g.Kind.Def(), int(g.Target), int(g.Control)
	switch {
	case !def.Controlled:
		cnot := CNOT.OnPair(c, t)
		return aboutZ(def.Axis, t, aboutZ(def.Partner, c, Circuit{cnot, RZ.On(c).At(1), cnot}))
	case !g.Kind.IsRotation():
		return aboutZ(def.Axis, t, aboutZ(AxisX, t, Circuit{CNOT.OnPair(t, c)}))
	}
	// X reverses a rotation about Y or Z, so the halves add up only where the control is 1.
	halves := func(k Kind) Circuit {
		return Circuit{k.On(t).At(0.5), CNOT.OnPair(t, c), k.On(t).At(-0.5), CNOT.OnPair(t, c)}
	}
	if def.Axis == AxisX {
		return aboutZ(AxisX, t, halves(RZ))
	}
	return halves(g.Kind.OneQubitForm())
}

// aboutZ wraps a circuit in the change of basis that takes an axis to Z.
func aboutZ(axis Axis, qubit int, c Circuit) Circuit {
	h := H.On(qubit)
	switch axis {
	case AxisX:
		return slices.Concat(Circuit{h}, c, Circuit{h})
	case AxisY:
		return slices.Concat(Circuit{SDG.On(qubit), h}, c, Circuit{h, S.On(qubit)})
	}
	return c
}
