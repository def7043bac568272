package search

import (
	"math/rand/v2"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// op is a sort of edit.
type op uint8

const (
	opRotate op = iota
	opInsert
	opDelete
	opCancel
	opReplace
	opMove
	opCommute
	opShake
	numOps
)

// opNames describe edits in a lineage.
var opNames = [numOps]string{
	opRotate:  "insert rotation",
	opInsert:  "insert gate",
	opDelete:  "delete gate",
	opCancel:  "delete two gates",
	opReplace: "replace gate",
	opMove:    "move gate",
	opCommute: "commute CNOTs",
	opShake:   "shake angles",
}

// opOdds is the running sum of how often each sort is drawn.
var opOdds = func() []float64 {
	odds := []float64{opRotate: 4, opInsert: 1.5, opDelete: 2.5, opCancel: 0.5, opReplace: 2, opMove: 1.5, opCommute: 1, opShake: 0.3}
	accumulate(odds)
	return odds
}()

// none stands for a gate index that an edit does not use.
const none = -1

// edit is one change to a circuit. Its indices are those of the parent's gates.
type edit struct {
	op op
	// cuts are the gates to take out.
	cuts [2]int
	// at is the gate before which the site, or else the first count gates, go.
	at    int
	site  *site
	gates [2]qcirc.Gate
	count int
	// flip adds an X on the target of the gate put in or taken out, as if its
	// control were active on 0.
	flip bool
	// loss is what taking out the first cut alone adds to the value.
	loss float64
	// cnots is the change in the CNOT count.
	cnots int
}

// mask has a bit for each qubit that the edit touches.
func (e *edit) mask(parent qcirc.Circuit) (mask uint64) {
	if e.site != nil {
		mask = e.site.x | e.site.z | e.site.gate.Mask()
	}
	if e.count > 0 {
		mask |= e.gates[0].Mask()
	}
	if e.cuts[0] != none {
		mask |= parent[e.cuts[0]].Mask()
	}
	return mask
}

// flipShare is the share of inserted, deleted and replaced gates that get a flip.
const flipShare = 0.2

func (k *kit) drawEdit(c qcirc.Circuit, s *survey, rng *rand.Rand) (e edit, ok bool) {
	e = edit{op: op(drawIndex(opOdds, rng)), cuts: [2]int{none, none}, at: none}
	switch {
	case e.op == opRotate && len(s.sites) > 0:
		e.site = &s.sites[drawIndex(s.odds, rng)]
		e.at, e.cnots, ok = e.site.at, e.site.cnots, true
	case e.op == opInsert && len(k.fixed) > 0:
		e.put(drawOne(s.places, rng), drawOne(k.fixed, rng))
		ok = true
	case e.op == opShake:
		e.at, ok = drawOne(s.places, rng), len(k.axes) > 0
	case e.op != opRotate && e.op != opInsert && len(s.movable) > 0:
		i := drawIndex(s.cutOdds, rng)
		e.cuts[0], e.loss = s.movable[i], s.losses[i]
		ok = k.completeCut(&e, c, rng)
	}
	for _, i := range e.cuts {
		if i != none {
			e.cnots -= c[i].Kind.Def().CNOTs
		}
	}
	e.flip = k.has[qcirc.RY] && (e.op == opInsert || e.op == opDelete || e.op == opReplace) && rng.Float64() < flipShare
	return e, ok
}

func (e *edit) put(at int, g qcirc.Gate) {
	e.at, e.gates[e.count] = at, g
	e.count++
	e.cnots += g.Kind.Def().CNOTs
}

// completeCut fills in an edit that starts by taking out one gate.
func (k *kit) completeCut(e *edit, c qcirc.Circuit, rng *rand.Rand) bool {
	i := e.cuts[0]
	switch g := c[i]; e.op {
	case opCancel:
		e.cuts[1] = k.neighbour(c, i, 1, func(h qcirc.Gate) bool { return h.Mask() == g.Mask() })
		return e.cuts[1] != none
	case opReplace:
		other, ok := k.replacement(g, rng)
		e.put(i, other)
		return ok
	case opMove, opCommute:
		direction, past := 2*rng.IntN(2)-1, i
		for more := true; more; more = e.op == opMove && rng.IntN(2) == 0 {
			past = k.neighbour(c, past, direction, func(h qcirc.Gate) bool { return h.Mask()&g.Mask() != 0 })
			if past == none {
				return false
			}
		}
		e.put(past+max(direction, 0), g)
		return e.op == opMove || k.commute(e, c, past, rng)
	}
	return true
}

// neighbour returns the nearest matching gate of the body in one direction,
// passing over the axes.
func (k *kit) neighbour(c qcirc.Circuit, i, direction int, match func(qcirc.Gate) bool) int {
	for i += direction; i >= len(k.space.Prefix) && i < len(c); i += direction {
		if !slices.Contains(k.axes, c[i].Kind) && match(c[i]) {
			return i
		}
	}
	return none
}

// commute completes the move of one CNOT past another, a→b and b→c. That keeps
// the state if a→c is added too, or cancels against one nearby.
func (k *kit) commute(e *edit, c qcirc.Circuit, past int, rng *rand.Rand) bool {
	first, second := c[e.cuts[0]], c[past]
	if first.Target != second.Control {
		first, second = second, first
	}
	third := qcirc.CNOT.OnPair(int(second.Target), int(first.Control))
	if first.Kind != qcirc.CNOT || second.Kind != qcirc.CNOT || first.Target != second.Control ||
		!k.space.Coupling.Joins(int(third.Target), int(third.Control)) {
		return false
	}
	if e.cuts[1] = k.neighbour(c, past, 2*rng.IntN(2)-1, third.SameStructure); e.cuts[1] == none {
		e.put(e.at, third)
	}
	return true
}

// replacement returns another gate that shares a qubit with this one.
func (k *kit) replacement(g qcirc.Gate, rng *rand.Rand) (qcirc.Gate, bool) {
	pool := k.fixed
	if rng.IntN(len(k.fixed)+len(k.rotations)+1) > len(k.fixed) {
		pool = k.rotations
	}
	// Most often the gate keeps one end as it is.
	keep := rng.IntN(5)
	for range 8 * len(pool) / k.space.Qubits {
		switch h := drawOne(pool, rng); {
		case h.SameStructure(g):
		case keep < 2 && h.Target == g.Target, keep >= 2 && keep < 4 && h.Control == g.Control, keep == 4 && h.Mask()&g.Mask() != 0:
			return h, true
		}
	}
	return g, false
}
