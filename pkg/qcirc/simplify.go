package qcirc

import (
	"math"
	"slices"
)

const (
	// negligible is the largest angle, in radians, that counts as none.
	negligible = 1e-12
	// maxAngle is the largest angle that can be added to with a negligible error.
	maxAngle = 1e3
	// Together, maxLookBack and maxPasses keep the time linear in the gate count.
	maxLookBack = 64
	maxPasses   = 16
)

// Simplify returns a new circuit that prepares the same state from |0…0⟩, up to
// a global phase. It cancels and merges gates across those that they commute
// with, drops rotations by zero, and drops or shrinks a gate that meets a qubit
// in an eigenstate of its axis. No measure of Size rises.
//
// With a space, c is a whole circuit: its prefix stays as it is, and every new
// gate is one that the space allows. Frozen gates always stay.
func Simplify(c Circuit, space *Space) Circuit {
	s := simplifier{space: space, kept: make([]keptGate, 0, len(c))}
	c = slices.Clone(c)
	for range maxPasses {
		gates, cnots := len(c), c.CNOTs()
		if c = s.pass(c); len(c) == gates && c.CNOTs() == cnots {
			break
		}
	}
	return c
}

type simplifier struct {
	space *Space
	kept  []keptGate
	// last is the latest kept gate on each qubit, or −1.
	last [MaxQubits]int32
}

// keptGate is a link in the list of gates on each of its qubits.
type keptGate struct {
	Gate
	// previous is the gate before it on its target, and on its control.
	previous  [2]int32
	cancelled bool
}

func (k *keptGate) previousOn(qubit int8) *int32 {
	if qubit == k.Target {
		return &k.previous[0]
	}
	return &k.previous[1]
}

// pass goes through the circuit once, and overwrites it.
func (s *simplifier) pass(c Circuit) Circuit {
	prefix := 0
	if s.space != nil {
		prefix = min(len(s.space.Prefix), len(c))
	}
	s.kept = s.kept[:0]
	var known knownQubits
	for q := range c.Qubits() {
		s.last[q], known[q] = -1, direction[AxisZ]
	}
	for i, g := range c {
		if i >= prefix && g.mayChange() {
			smaller, needed := known.shrink(g)
			if !needed {
				continue
			}
			if smaller != g && s.allows(smaller) {
				g = smaller
			}
		}
		known.apply(g)
		if i >= prefix && !s.mergeBack(g) {
			s.keep(g)
		}
	}
	c = c[:prefix]
	for _, k := range s.kept {
		if !k.cancelled {
			c = append(c, k.Gate)
		}
	}
	return c
}

func (g Gate) mayChange() bool { return !g.Frozen && math.Abs(g.Angle) <= maxAngle }

func (s *simplifier) allows(g Gate) bool { return s.space == nil || s.space.AllowsGate(g) }

func (s *simplifier) keep(g Gate) {
	k, index := keptGate{Gate: g}, int32(len(s.kept))
	k.previous[0], s.last[g.Target] = s.last[g.Target], index
	if g.Control != NoControl {
		k.previous[1], s.last[g.Control] = s.last[g.Control], index
	}
	s.kept = append(s.kept, k)
}

// mergeBack folds g into an earlier gate that it can reach, if there is one.
func (s *simplifier) mergeBack(g Gate) bool {
	return g.mayChange() && s.reach(&g, g.Target, func(k *keptGate) bool {
		if !sameGenerator(&k.Gate, &g) || !k.mayChange() {
			return false
		}
		if g.Control != NoControl && !s.reach(&g, g.Control, func(other *keptGate) bool { return other == k }) {
			return false
		}
		merged, ok := merge(k.Gate, g)
		switch {
		case ok && merged.isIdentity(), !ok && cancels(k.Gate, g):
			k.cancelled = true
		case ok && s.allows(merged):
			k.Gate = merged
		default:
			return false
		}
		return true
	})
}

// reach visits the gates on a qubit, latest first, up to the first that g does
// not commute with. It reports whether a visit returned true.
func (s *simplifier) reach(g *Gate, qubit int8, visit func(*keptGate) bool) bool {
	link := &s.last[qubit]
	for seen := 0; *link >= 0 && seen < maxLookBack; {
		k := &s.kept[*link]
		switch {
		case k.cancelled:
			*link = *k.previousOn(qubit)
			continue
		case visit(k):
			return true
		case !commute(&k.Gate, g):
			return false
		}
		link = k.previousOn(qubit)
		seen++
	}
	return false
}

// axisOn returns the operator that the gate commutes with on a qubit, or NoAxis
// if it does not act there.
func axisOn(g *Gate, qubit int8) Axis {
	switch def := g.Kind.Def(); {
	case qubit == g.Target:
		return def.Axis
	case qubit != g.Control:
		return NoAxis
	case def.Controlled:
		return AxisZ
	default:
		return def.Partner
	}
}

// clashes counts the qubits on which both gates act, about different axes.
func clashes(a, b *Gate) int {
	n := 0
	for _, q := range [...]int8{a.Target, a.Control} {
		if axis := axisOn(b, q); axis != NoAxis && axis != axisOn(a, q) {
			n++
		}
	}
	return n
}

func commute(a, b *Gate) bool {
	n := clashes(a, b)
	return n == 0 || n == 2 && a.Kind.Def().Partner != NoAxis && b.Kind.Def().Partner != NoAxis
}

// sameGenerator reports whether two gates differ only in how far they turn.
func sameGenerator(a, b *Gate) bool {
	if a.Mask() != b.Mask() || clashes(a, b) > 0 {
		return false
	}
	if a.Kind.Def().Controlled || b.Kind.Def().Controlled {
		return a.Kind == b.Kind && (a.Target == b.Target || a.Kind == CZ)
	}
	return true
}

// turn returns how far the gate turns, in radians.
func (g Gate) turn() float64 { return g.Angle + g.Kind.Def().Turn }

func isMultiple(angle, period float64) bool {
	return math.Abs(angle-period*math.Round(angle/period)) <= negligible
}

// isIdentity reports whether the gate is a rotation that does nothing to any
// state. A controlled rotation by 2π is Z on its control.
func (g Gate) isIdentity() bool {
	if g.Kind.Def().Controlled {
		return isMultiple(g.turn(), 4*math.Pi)
	}
	return isMultiple(g.turn(), 2*math.Pi)
}

// cancels reports whether two fixed gates with the same generator undo each other.
func cancels(a, b Gate) bool { return isMultiple(a.turn()+b.turn(), 2*math.Pi) }

// merge returns the one gate that equals two with the same generator. Two fixed
// gates never become a rotation, which would add a parameter.
func merge(a, b Gate) (Gate, bool) {
	sum := a.turn() + b.turn()
	if math.Abs(sum) > 4*math.Pi {
		sum = math.Remainder(sum, 4*math.Pi)
	}
	switch {
	case a.Kind.IsRotation():
		return a.At(sum), true
	case b.Kind.IsRotation():
		return b.At(sum), true
	}
	for k := range NumKinds {
		g := k.OnPair(int(a.Target), int(a.Control))
		if !k.IsRotation() && k.IsTwoQubit() == a.Kind.IsTwoQubit() && sameGenerator(&a, &g) && isMultiple(sum-g.turn(), 2*math.Pi) {
			return g, true
		}
	}
	return Gate{}, false
}
