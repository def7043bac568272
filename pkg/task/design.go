package task

import (
	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/qcirc"
)

// Design is a whole circuit as a result reports it.
type Design struct {
	Circuit qcirc.Circuit `json:"circuit"`
	// Energy is the circuit's true energy at these angles.
	Energy float64 `json:"energy"`
	CNOTs  int     `json:"cnots"`
	Gates  int     `json:"gates"`
	Depth  int     `json:"depth"`
}

// NewDesign measures a circuit whose energy is known.
func NewDesign(c qcirc.Circuit, energy float64) Design {
	size := c.Size()
	return Design{Circuit: c, Energy: energy, CNOTs: size.CNOTs, Gates: size.Gates, Depth: size.Depth}
}

// References are the energies that a design is compared with. Both are nil for a
// dataset that its user labelled.
type References struct {
	// GroundEnergy is also nil where it would take too long to compute.
	GroundEnergy    *float64 `json:"groundEnergy,omitempty"`
	MeanFieldEnergy *float64 `json:"meanFieldEnergy,omitempty"`
}

// summary returns the headline figures of a run. Its best design may be nil.
func (r References) summary(labels int64, best *Design) v1alpha1.Summary {
	s := v1alpha1.Summary{Labels: labels, GroundEnergy: r.GroundEnergy, MeanFieldEnergy: r.MeanFieldEnergy}
	if best != nil {
		s.BestEnergy, s.BestCNOTs, s.BestCircuit = new(best.Energy), new(int32(best.CNOTs)), best.Circuit.String()
	}
	return s
}
