package search

import (
	"cmp"
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// Solution is one circuit of a front, in the space's own gates.
type Solution struct {
	Circuit qcirc.Circuit
	Value   float64
	// Species is nil unless the problem has a sector.
	Species *Species
	// Lineage lists the circuits that led to this one, from a start to itself.
	Lineage []Ancestor
	// Polishes counts the VQE runs that polished it.
	Polishes int

	rank float64
}

// Ancestor is one step of a lineage.
type Ancestor struct {
	Circuit qcirc.Circuit
	Value   float64
	// Origin names the start, or the edits that made it from the step before.
	Origin        string
	Island, Round int
}

// Front returns the best circuits of some islands on one problem, simplified and
// polished. Each has more CNOTs and a lower value than the one before. The islands
// stay as they are.
func Front(islands []*Island, threads int) []Solution {
	var nodes []*node
	for _, is := range islands {
		nodes = append(nodes, slices.DeleteFunc(slices.Clone(is.front), func(n *node) bool { return n == nil })...)
	}
	first := islands[0]
	if len(nodes) == 0 { // The space may hold no circuit of the right species.
		for _, l := range first.archive.levels {
			if l.record != nil {
				nodes = append(nodes, l.record)
			}
		}
	}
	nodes = undominated(nodes, func(n *node) (int, float64) { return n.Circuit.CNOTs(), n.Energy })
	solutions := make([]Solution, len(nodes))
	first.each(len(nodes), threads, func(w *worker, task int) {
		// The best is the slowest to polish, and so goes first.
		i := len(nodes) - 1 - task
		tolerance := resolution(nodes[i].Energy)
		if i+1 < len(nodes) {
			tolerance += 1e-4 * (nodes[i].Energy - nodes[i+1].Energy)
		} else if i > 0 {
			tolerance += 1e-7 * (nodes[i-1].Energy - nodes[i].Energy)
		}
		solutions[i] = w.solution(nodes[i], tolerance)
	})
	solutions = undominated(solutions, func(s Solution) (int, float64) { return s.Circuit.CNOTs(), s.rank })
	return undominated(solutions, func(s Solution) (int, float64) { return s.Circuit.CNOTs(), s.Value })
}

// undominated sorts by CNOTs, and keeps what improves on all before it.
func undominated[T any](items []T, measure func(T) (cnots int, value float64)) []T {
	slices.SortStableFunc(items, func(a, b T) int {
		aCNOTs, aValue := measure(a)
		bCNOTs, bValue := measure(b)
		return cmp.Or(cmp.Compare(aCNOTs, bCNOTs), cmp.Compare(aValue, bValue))
	})
	lowest := math.Inf(1)
	return slices.DeleteFunc(items, func(item T) bool {
		_, value := measure(item)
		// Values this close are one state, polished to different ends.
		if value > lowest-100*resolution(value) {
			return true
		}
		lowest = value
		return false
	})
}

func (w *worker) solution(n *node, tolerance float64) Solution {
	p := polisher{worker: w, tolerance: tolerance}
	c, objective := w.present(p.polish(n)), w.ranked.Evaluator()
	lifted := w.problem.ranked != w.problem.objective || w.problem.surveyed != nil
	if lifted {
		objective = w.problem.objective.NewEvaluator()
	}
	s := Solution{Circuit: c, Value: objective.Evaluate(c, nil), Species: w.species(c), Polishes: p.runs, rank: p.value}
	s.Lineage = []Ancestor{{s.Circuit, s.Value, "polish", n.Island, n.Round}}
	for ; n != nil; n = n.parent {
		a := Ancestor{w.present(n.Circuit), n.Energy, n.Origin, n.Island, n.Round}
		if lifted {
			a.Value = objective.Evaluate(a.Circuit, nil)
		}
		s.Lineage = append(s.Lineage, a)
	}
	slices.Reverse(s.Lineage)
	return s
}

// present returns the same state by as few of the user's gates as rewriting gives.
func (w *worker) present(c qcirc.Circuit) qcirc.Circuit {
	return qcirc.Simplify(w.kit.lower(w.problem.generic(c)), w.kit.space)
}

// polisher takes one circuit to its minimum, with as few rotations as that needs.
type polisher struct {
	*worker
	// tolerance is the loss in value for which a gate may go.
	tolerance float64
	runs      int
	circuit   qcirc.Circuit
	value     float64
	// vqe is the ranked one once it is known to keep the species.
	vqe    *sim.VQE
	purity purity
}

const (
	// polishSteps bounds one run, as the last digits of a long circuit come slowly.
	polishSteps = 500
	// pruneFailures is the number of rotations in a row that prove needed, after
	// which those with larger angles are taken to be needed too.
	pruneFailures = 6
)

func (p *polisher) polish(n *node) qcirc.Circuit {
	p.circuit, p.value, p.purity = n.Circuit, n.Energy, n.purity
	// The penalty has led the way here, but holds the value above its minimum.
	if p.vqe = p.ranked; !p.try(slices.Clone(p.circuit), p.value) && p.ranked != p.worker.vqe {
		p.vqe = p.worker.vqe
		p.try(slices.Clone(p.circuit), p.value)
	}
	bar := min(p.value+p.tolerance, n.Energy+10*resolution(n.Energy))
	for small := 1e-2; small > 1e-7; small /= 30 {
		if p.try(p.without(func(_ int, size float64) bool { return size < small }), bar) {
			break
		}
	}
	for needed, failures := 0, 0; failures < pruneFailures; {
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
	return p.circuit
}

// try minimises a circuit, and keeps it if it gets under the bar as the same species.
func (p *polisher) try(c qcirc.Circuit, bar float64) bool {
	p.runs++
	var values []float64
	p.vqe.Descend(c, nil, func(value float64) bool {
		if values = append(values, value); len(values) <= 2*window {
			return false
		}
		progress := values[len(values)-1-2*window] - value
		hopeless := p.vqe == p.ranked && 10*patience*progress < value-bar
		return progress < p.tolerance/10 || hopeless || len(values) >= polishSteps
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
