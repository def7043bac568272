package task

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"qdd.dev/qdd/pkg/dream"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// TieTolerance is how close two energies are that count as equal.
const TieTolerance = dream.TieTolerance

// A result has an exact ground energy if the Hamiltonian has at most exactQubits,
// and its terms times its amplitudes are at most exactWork: about a minute's work.
const (
	exactQubits = 22
	exactWork   = 1 << 32
)

// hasGroundEnergy reports whether the references will include the exact energy.
func (p *problem) hasGroundEnergy() bool {
	h := p.hamiltonian
	return !p.quantity.IsEnergy() || h != nil && h.Qubits <= exactQubits && int64(len(h.Terms))<<h.Qubits <= exactWork
}

// references computes the energies to compare with. A finished dataset's result
// holds them already.
func (p *problem) references(ctx context.Context) (References, error) {
	if !p.quantity.IsEnergy() {
		return References{GroundEnergy: new(0.0)}, nil
	}
	r := References{MeanFieldEnergy: new(p.meanField().Energy), Device: p.placement}
	if !p.hasGroundEnergy() {
		return r, nil
	}
	ground, err := sim.Ground(ctx, p.hamiltonian, p.sector)
	r.GroundEnergy = &ground
	return r, err
}

// MeanField returns the best product state. If that is of another species than a
// molecule's sector asks for, it returns the sector's Hartree–Fock state instead.
func MeanField(h *pauli.Sum, sector *pauli.Sector) sim.ProductState {
	best := sim.MeanField(h)
	if sector == nil {
		return best
	}
	var up, down float64
	for _, orbital := range sector.Orbitals() {
		up += (1 - math.Cos(best.Theta[orbital[0]])) / 2
		down += (1 - math.Cos(best.Theta[orbital[1]])) / 2
	}
	near := func(mean float64, count int) bool { return math.Abs(mean-float64(count)) < 0.5 }
	if near(up+down, sector.Electrons()) && (sector.Spin() == 0 || near(up-down, sector.Spin())) {
		return best
	}
	basis := sector.Reference(h)
	reference := sim.ProductState{Energy: h.BasisEnergy(basis), Theta: make([]float64, h.Qubits), Phi: make([]float64, h.Qubits)}
	for q := range reference.Theta {
		reference.Theta[q] = math.Pi * float64(basis>>q&1)
	}
	return reference
}

// meanFieldCircuit prepares the mean field with the gates of the problem's space.
func (p *problem) meanFieldCircuit(frozen bool) (qcirc.Circuit, error) {
	state, space := p.meanField(), p.space
	c := state.Circuit()
	if slices.ContainsFunc(c, func(g qcirc.Gate) bool { return !space.Has(g.Kind) }) {
		if !space.Has(qcirc.RX) {
			return nil, errors.New("this mean field has complex amplitudes, so it needs two of RX, RY and RZ among the gates")
		}
		c = nil
		for q, theta := range state.Theta {
			c = append(c, withRX(q, theta, state.Phi[q], space.Has(qcirc.RZ))...)
		}
	}
	for i := range c {
		c[i].Frozen = frozen
	}
	if err := space.Check(c); err != nil {
		return nil, fmt.Errorf("the mean-field circuit alone breaks a constraint: %w", err)
	}
	return c, nil
}

// withRX turns a qubit from |0⟩ to the Bloch angles, by RX and either RZ or RY.
func withRX(q int, theta, phi float64, hasRZ bool) qcirc.Circuit {
	if hasRZ {
		return qcirc.Circuit{qcirc.RX.On(q).At(theta), qcirc.RZ.On(q).At(phi + math.Pi/2)}
	}
	x, y, z := math.Sin(theta)*math.Cos(phi), math.Sin(theta)*math.Sin(phi), math.Cos(theta)
	return qcirc.Circuit{qcirc.RY.On(q).At(math.Asin(x)), qcirc.RX.On(q).At(math.Atan2(-y, z))}
}
