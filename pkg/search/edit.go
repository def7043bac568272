package search

import (
	"math"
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
	opCancel:  "delete pair",
	opReplace: "replace gate",
	opMove:    "move gate",
	opCommute: "commute CNOTs",
	opShake:   "shake angles",
}

// opOdds is the running sum of how often each sort is drawn.
var opOdds = func() []float64 {
	odds := []float64{opRotate: tune("rotate", 4), opInsert: tune("insert", 1.5), opDelete: tune("delete", 2.5), opCancel: tune("cancel", .5), opReplace: tune("replace", 2), opMove: tune("move", 1.5), opCommute: tune("commute", 1), opShake: tune("shake", .3)}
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

// proposal is the one or two edits that make a child.
type proposal struct {
	edits [2]edit
	count int
}

func (p *proposal) list() []edit { return p.edits[:p.count] }

func (p *proposal) cnots() int { return p.edits[0].cnots + p.edits[1].cnots }

func (p *proposal) String() string {
	if p.count == 1 {
		return opNames[p.edits[0].op]
	}
	return opNames[p.edits[0].op] + ", " + opNames[p.edits[1].op]
}

// hash tells the proposals of one parent apart, given the circuit that this one makes.
func (p *proposal) hash(d draft) uint32 {
	hash := uint32(d.circuit().Hash())
	if p.edits[0].flip || p.edits[1].flip {
		hash++
	}
	return hash
}

var pairShare = tune("pair", 0.3)
var flipShare = tune("flip", 0.2)

// propose draws edits for a circuit, and reports whether the CNOT cap allows them.
func (k *kit) propose(parent *elite, rng *rand.Rand) (p proposal, ok bool) {
	p.count = 1
	if rng.Float64() < pairShare {
		p.count = 2
	}
	for i := range p.count {
		if p.edits[i], ok = k.drawEdit(parent.Circuit, parent.survey, rng); !ok {
			return p, false
		}
	}
	if p.count == 2 && slices.ContainsFunc(p.edits[0].cuts[:], func(i int) bool { return i != none && slices.Contains(p.edits[1].cuts[:], i) }) {
		return p, false
	}
	return p, k.space.MaxCNOTs.Allows(parent.cnots + p.cnots())
}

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
		e.cuts[0] = drawOne(s.movable, rng)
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

// apply returns the parent with the edits made.
func (k *kit) apply(parent qcirc.Circuit, p *proposal, rng *rand.Rand) draft {
	old := newDraft(parent)
	d := make(draft, 0, len(parent)+24)
	for i := 0; i <= len(old); i++ {
		cut := false
		for _, e := range p.list() {
			if e.at == i {
				d = k.paste(d, &e, parent, rng)
			}
			if slices.Contains(e.cuts[:], i) {
				cut = true
				if e.op == opDelete && e.flip {
					d = k.appendFlip(d, int(parent[i].Target))
				}
			}
		}
		if !cut && i < len(old) {
			d = append(d, old[i])
		}
	}
	return d
}

func (k *kit) paste(d draft, e *edit, parent qcirc.Circuit, rng *rand.Rand) draft {
	switch {
	case e.op == opShake:
		for range 3 {
			d = d.with(drawOne(k.axes, rng).On(rng.IntN(k.space.Qubits)).At(qcirc.RandomAngle(rng)))
		}
	case e.site != nil:
		d, _ = k.appendSite(d, e.site, parent[:e.at], e.site.fresh)
	case e.flip:
		d = k.appendFlip(d.with(e.gates[0]), int(e.gates[0].Target))
	default:
		d = d.with(e.gates[:e.count]...)
	}
	return d
}

// appendFlip appends X, which is Z and then RY(π). Where no Z is to be had, RY(π)
// alone is the nearest gate.
func (k *kit) appendFlip(d draft, q int) draft {
	if d.plain() {
		d.reflect(1 << q)
	} else if slices.Contains(k.axes, qcirc.RZ) {
		d = d.with(qcirc.RZ.On(q).At(math.Pi))
	}
	return d.with(qcirc.RY.On(q).At(math.Pi))
}
