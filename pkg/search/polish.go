package search

import (
	"cmp"
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// polisher takes one circuit to its minimum, with as few rotations as that needs.
type polisher struct {
	*worker
	// tolerance is the loss in value for which a gate may go.
	tolerance float64
	// thorough is unset where a long front of large circuits would take minutes.
	thorough bool
	runs     int
	circuit  qcirc.Circuit
	value    float64
	// vqe is the ranked one once it is known to keep the species.
	vqe    *sim.VQE
	purity purity
}

const (
	// polishSteps bounds one run, as the last digits of a long circuit come slowly.
	polishSteps, quickSteps = 500, 30
	// pruneFailures is the number of rotations in a row that prove needed, after
	// which those with larger angles are taken to be needed too.
	pruneFailures = 6
)

// isSmall reports whether a circuit's gradient takes some tens of microseconds at most.
func (w *worker) isSmall(c qcirc.Circuit) bool {
	return int64(len(c))*w.problem.objective.EvaluatorBytes() < 1<<23
}

func (p *polisher) polish(n *node) qcirc.Circuit {
	p.circuit, p.value, p.purity = n.Circuit, n.Energy, n.purity
	// The penalty has led the way here, but holds the value above its minimum.
	if p.vqe = p.ranked; !p.try(slices.Clone(p.circuit), p.value) && p.ranked != p.worker.vqe {
		p.vqe = p.worker.vqe
		p.try(slices.Clone(p.circuit), p.value)
	}
	// Whatever goes, a circuit that met a target still meets it.
	bar := min(p.value+p.tolerance, n.Energy+10*resolution(n.Energy))
	for small, tried := 1e-2, len(p.circuit); small > 1e-7; small /= 30 {
		shorter := p.without(func(_ int, size float64) bool { return size < small })
		if len(shorter) == len(p.circuit) || len(shorter) != tried && p.try(shorter, bar) {
			break
		}
		tried = len(shorter)
	}
	for needed, failures := 0, 0; p.thorough && failures < pruneFailures; {
		order := p.bySize()
		if needed >= len(order) {
			break
		}
		if failures++; p.try(p.without(func(i int, _ float64) bool { return i == order[needed] }), bar) {
			failures = 0
		} else {
			needed++
		}
	}
	p.snap(bar)
	return p.circuit
}

// snap rounds the angles that are all but quarter turns, which lets rewriting see them.
func (p *polisher) snap(bar float64) {
	c := slices.Clone(p.circuit)
	for i, g := range c {
		if miss := math.Remainder(g.Angle, quarterTurn); g.IsParameter() && math.Abs(miss) < 1e-5 {
			c[i].Angle = math.Round(g.Angle/quarterTurn) * quarterTurn
		}
	}
	if value := p.ranked.Evaluator().Evaluate(c, nil); value <= bar {
		p.circuit, p.value = c, value
	}
}

// try minimises a circuit, and keeps it if it gets under the bar as the same species.
func (p *polisher) try(c qcirc.Circuit, bar float64) bool {
	p.runs++
	var values []float64
	steps := quickSteps
	if p.thorough {
		steps = polishSteps
	}
	p.vqe.Descend(c, nil, func(value float64) bool {
		if values = append(values, value); len(values) <= 2*window {
			return false
		}
		progress := values[len(values)-1-2*window] - value
		hopeless := p.vqe == p.ranked && 10*patience*progress < value-bar
		return progress < p.tolerance/10 || hopeless || len(values) >= steps
	})
	value := p.ranked.Evaluator().Evaluate(c, nil)
	if value > bar || p.meter.purity(c) < p.purity {
		return false
	}
	p.circuit, p.value = c, value
	return true
}

// size returns how far a gate of the body is from doing nothing, or infinity if it
// has no angle to lose.
func (p *polisher) size(i int) float64 {
	if g := p.circuit[i]; i >= len(p.kit.space.Prefix) && g.IsParameter() {
		return math.Abs(g.Angle)
	}
	return math.Inf(1)
}

func (p *polisher) without(drop func(i int, size float64) bool) qcirc.Circuit {
	c := make(qcirc.Circuit, 0, len(p.circuit))
	for i, g := range p.circuit {
		if !drop(i, p.size(i)) {
			c = append(c, g)
		}
	}
	return c
}

// bySize lists the rotations that could go, the smallest first.
func (p *polisher) bySize() []int {
	var order []int
	for i := range p.circuit {
		if !math.IsInf(p.size(i), 1) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.size(a), p.size(b)) })
	return order
}
