package task

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"qdd.dev/qdd/internal/text"
	"qdd.dev/qdd/pkg/device"
	"qdd.dev/qdd/pkg/ket"
	"qdd.dev/qdd/pkg/noise"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/search"
	"qdd.dev/qdd/pkg/sim"
)

// goal is what a problem minimises. Only this file knows how the objectives
// differ. The zero goal is that of circuits which the user labelled.
type goal struct {
	quantity Quantity
	// objective builds its tables on the first call, which training never makes.
	objective func() sim.Objective
	// hints returns the sum that suggests edits to a search, or nil.
	hints func() *pauli.Sum
	// annotate, unless nil, adds a second figure to a design.
	annotate func(*Design)

	// The next three are nil unless the quantity is an energy, and sector also
	// unless that is a molecule's.
	hamiltonian *pauli.Sum
	sector      *pauli.Sector
	meanField   func() sim.ProductState
	// placement is nil unless the energy is noisy.
	placement *device.Placement
	// known is a circuit that already reaches the goal, or nil.
	known qcirc.Circuit
}

// minimised returns the quantity.
func (g *goal) minimised() Quantity { return g.quantity }

func (r *Runner) newGoal(ctx context.Context, d *plan.Dataset) (g goal, err error) {
	switch {
	case d.Hamiltonian != nil:
		if g, err = r.energyGoal(ctx, d.Hamiltonian); err == nil && d.Device != nil {
			err = r.addNoise(ctx, &g, d.Device)
		}
	case d.State != nil:
		g, err = r.stateGoal(ctx, d)
	case d.Expressibility != nil:
		g = expressibilityGoal(int(d.Expressibility.Qubits), d.Seed)
	}
	return g, err
}

// pushedText returns the text that a digest names, or the given one if there is no digest.
func (r *Runner) pushedText(ctx context.Context, parent, digest, given string, limit int64) (string, error) {
	if digest == "" {
		return given, nil
	}
	data, err := r.pushed(ctx, parent+".digest", digest)
	if err != nil {
		return "", err
	}
	content, err := text.Read(bytes.NewReader(data), limit)
	return content, plan.Invalid(parent+".digest", err)
}

func (r *Runner) energyGoal(ctx context.Context, recipe *plan.Hamiltonian) (goal, error) {
	terms, err := r.pushedText(ctx, plan.HamiltonianField, string(recipe.Digest), recipe.Terms, plan.MaxHamiltonianBytes)
	if err != nil {
		return goal{}, err
	}
	h, err := recipe.Parse(terms)
	if err != nil {
		return goal{}, err
	}
	sector, err := recipe.Sector(h)
	return goal{
		quantity: Energy, hamiltonian: h, sector: sector, hints: func() *pauli.Sum { return h },
		objective: sync.OnceValue(func() sim.Objective { return sim.NewEnergy(h) }),
		meanField: sync.OnceValue(func() sim.ProductState { return MeanField(h, sector) }),
	}, err
}

func (r *Runner) addNoise(ctx context.Context, g *goal, recipe *plan.Device) error {
	properties, err := r.pushedText(ctx, plan.DeviceField, string(recipe.Digest), "", device.MaxBytes)
	if err != nil {
		return err
	}
	figures := recipe.Figures
	if figures == nil {
		if figures, err = device.ParseQiskit("the pushed file", properties); err != nil {
			return plan.Invalid(plan.DeviceField+".digest", err)
		}
	}
	if g.placement, err = figures.Use(recipe.Layout, g.hamiltonian); err != nil {
		return plan.Invalid(plan.DeviceField, err)
	}
	noiseless, noisy := g.objective, noise.NewEnergy(g.hamiltonian, g.placement)
	g.quantity, g.objective = NoisyEnergy, func() sim.Objective { return noisy }
	g.annotate = func(d *Design) { d.NoiselessEnergy = new(noiseless().NewEvaluator().Evaluate(d.Circuit, nil)) }
	return nil
}

func (r *Runner) stateGoal(ctx context.Context, d *plan.Dataset) (goal, error) {
	content, err := r.pushedText(ctx, plan.StateField, string(d.State.Digest), d.State.Text, ket.MaxBytes)
	if err != nil {
		return goal{}, err
	}
	target, err := plan.StateTarget(content, d.State)
	state := sync.OnceValue(func() ket.State { return TargetState(target) })
	return goal{
		quantity: Infidelity, known: target.Circuit, hints: func() *pauli.Sum { return search.Hints(state()) },
		objective: sync.OnceValue(func() sim.Objective { return sim.NewInfidelity(state()) }),
	}, err
}

// TargetState returns the amplitudes of a target, simulating it if it is a circuit.
func TargetState(t plan.Target) ket.State {
	if t.Amplitudes != nil {
		return t.Amplitudes
	}
	return ket.New(sim.Amplitudes(t.Circuit, t.Qubits))
}

func expressibilityGoal(qubits int, seed int64) goal {
	objective := sim.NewDivergence(qubits, seed)
	return goal{
		quantity: Divergence, objective: func() sim.Objective { return objective }, hints: func() *pauli.Sum { return nil },
		annotate: func(d *Design) {
			d.Resampled = new(sim.NewDivergence(qubits, ^seed).NewEvaluator().Evaluate(d.Circuit, nil))
		},
	}
}

// maxKnownCNOTs is the longest known circuit that a search can still edit quickly.
const maxKnownCNOTs = 200

// knownStarts returns the known circuit as a start, if the space allows it and it
// is no longer than any state needs.
func (p *problem) knownStarts() []search.Start {
	c := p.known
	if slices.ContainsFunc(c, func(g qcirc.Gate) bool { return !p.space.Has(g.Kind) }) {
		c = c.InRotations()
	}
	apart := func(g qcirc.Gate) bool {
		return g.Kind.IsTwoQubit() && !p.space.Coupling.Joins(int(g.Target), int(g.Control))
	}
	if len(c) == 0 || len(p.space.Prefix) > 0 || c.CNOTs() > min(maxKnownCNOTs, 1<<p.space.Qubits) || slices.ContainsFunc(c, apart) {
		return nil
	}
	return []search.Start{{Circuit: c, Origin: "target circuit"}}
}
