package search

import (
	"math"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// Species describes the electrons of a molecule's state.
type Species struct {
	// Electrons is ⟨N⟩, and ElectronVariance ⟨N²⟩ − ⟨N⟩².
	Electrons        float64 `json:"electrons"`
	ElectronVariance float64 `json:"electronVariance"`
	// SpinSquared is ⟨S²⟩: 0 for a singlet, 0.75 for a doublet and 2 for a triplet.
	SpinSquared float64 `json:"spinSquared"`
	// InSector is set if at most 1% of the state has other counts of each spin than
	// the sector's, and ⟨S²⟩ is within 0.1 of the lowest that the sector allows.
	InSector bool `json:"inSector"`
}

// purity says how nearly a state is of the sector's species.
type purity uint8

const (
	// foreign states stay off the front. Those not measured count as foreign.
	foreign purity = iota
	// mixed states are mostly of the species, as short circuits often are.
	mixed
	// pure states are InSector.
	pure
)

// The most that the mean of pauli.Sector.Distance, and the excess of S², may be.
const (
	pureDistance, pureSpin   = 0.01, 0.1
	mixedDistance, mixedSpin = 0.1, 0.5
)

// observables holds the operators that tell a species.
type observables struct {
	number, numberSquared, spinSquared, distance sim.Objective
}

func newObservables(s *pauli.Sector) observables {
	return observables{sim.NewEnergy(s.Number()), sim.NewEnergy(s.NumberSquared()), sim.NewEnergy(s.SpinSquared()), sim.NewEnergy(s.Distance())}
}

// meter measures what labels do not, for one goroutine.
type meter struct {
	problem *Problem
	// ranked minimises the problem's objective of that name.
	ranked         *sim.VQE
	spin, distance sim.Evaluator
	// slopes gives surveys their gradients.
	slopes sim.Evaluator
}

// newMeter shares the VQE that labels if nothing steers that.
func newMeter(p *Problem, labeller *sim.VQE) *meter {
	m := &meter{problem: p, ranked: labeller, slopes: labeller.Evaluator()}
	if p.surveyed != nil {
		m.slopes = p.surveyed.NewEvaluator()
	}
	if p.ranked != p.steered {
		m.ranked = sim.NewVQE(p.ranked, vqeSettings)
	}
	if p.sector != nil {
		m.spin, m.distance = p.observables().spinSquared.NewEvaluator(), p.observables().distance.NewEvaluator()
	}
	return m
}

func (m *meter) purity(c qcirc.Circuit) purity {
	if m.problem.sector == nil {
		return pure
	}
	distance, spin := m.distance.Evaluate(c, nil), math.Abs(m.spin.Evaluate(c, nil)-spinSquared(*m.problem.sector))
	switch {
	case distance <= pureDistance && spin <= pureSpin:
		return pure
	case distance <= mixedDistance && spin <= mixedSpin:
		return mixed
	}
	return foreign
}

// species returns nil if there is no sector.
func (m *meter) species(c qcirc.Circuit) *Species {
	if m.problem.sector == nil {
		return nil
	}
	o := m.problem.observables()
	n := o.number.NewEvaluator().Evaluate(c, nil)
	return &Species{
		Electrons:        n,
		ElectronVariance: max(0, o.numberSquared.NewEvaluator().Evaluate(c, nil)-n*n),
		SpinSquared:      max(0, m.spin.Evaluate(c, nil)),
		InSector:         m.purity(c) == pure,
	}
}
