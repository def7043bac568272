package dream

import (
	"math/rand/v2"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// attempts is how often the control tries for a circuit that is allowed and new.
const attempts = 50

// AddControl sets each step's Control, without asking the model where a gate
// should go. Where the dream takes a gate out, the control takes out any one of
// that name; where the dream puts one in, the control puts it anywhere. It goes
// back to an earlier circuit when the dream does, so both cost as many labels.
//
// A dream that does no better than its control has learnt only which gates to use.
func (d Dreamer) AddControl(dreams []Dream) {
	for _, dream := range dreams {
		e := editor{d.Encoding.Space, qcirc.Stream(d.Seed, controlStream, dream.Index)}
		steps := dream.Steps
		steps[0].Control = steps[0].Sample
		firstAt, visited := map[uint64]int{steps[0].Circuit.Hash(): 0}, map[uint64]bool{steps[0].Circuit.Hash(): true}
		for i := 1; i < len(steps); i++ {
			if earlier, again := firstAt[steps[i].Circuit.Hash()]; again {
				steps[i].Control = steps[earlier].Control
				continue
			}
			c := e.follow(steps[i-1].Control.Circuit, steps[i-1].Circuit, steps[i].Circuit, visited)
			steps[i].Control = Sample{Circuit: c}
			firstAt[steps[i].Circuit.Hash()], visited[c.Hash()] = i, true
		}
	}
	d.predict(samplesOf(dreams, control))
}

// editor makes random edits to the bodies of whole circuits.
type editor struct {
	space *qcirc.Space
	rng   *rand.Rand
}

// follow returns c after as many edits, of the same gates, as lead from before to after.
func (e editor) follow(c, before, after qcirc.Circuit, visited map[uint64]bool) (next qcirc.Circuit) {
	// Like a decoded circuit, the control owes nothing to the start's optimised angles.
	c = append(append(qcirc.Circuit{}, e.space.Prefix...), e.space.Body(c)...)
	for i := len(e.space.Prefix); i < len(c); i++ {
		c[i].Angle = 0
	}
	removed, _ := difference(before, after)
	wanted := e.space.Body(after)
	for attempt := range attempts {
		next = slices.Clone(c)
		for _, g := range removed {
			next = e.remove(next, g.Kind)
		}
		if attempt > 0 && len(wanted) > 0 {
			next = e.remove(next, wanted[e.rng.IntN(len(wanted))].Kind)
		}
		if next = e.match(next, wanted); len(next) == len(after) && !visited[next.Hash()] {
			break
		}
	}
	return next
}

// match gives c's body as many gates of each name as are wanted, as far as a cap
// on depth allows.
func (e editor) match(c, wanted qcirc.Circuit) qcirc.Circuit {
	var surplus [qcirc.NumKinds]int
	for _, g := range e.space.Body(c) {
		surplus[g.Kind]++
	}
	for _, g := range wanted {
		surplus[g.Kind]--
	}
	for kind, count := range surplus {
		for range count {
			c = e.remove(c, qcirc.Kind(kind))
		}
	}
	for kind, count := range surplus {
		for range -count {
			c = e.insert(c, qcirc.Kind(kind))
		}
	}
	return c
}

// remove takes out one gate of this kind, if there is any.
func (e editor) remove(c qcirc.Circuit, kind qcirc.Kind) qcirc.Circuit {
	var places []int
	for i := len(e.space.Prefix); i < len(c); i++ {
		if c[i].Kind == kind {
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return c
	}
	i := places[e.rng.IntN(len(places))]
	return slices.Delete(c, i, i+1)
}

// insert puts a gate of this kind at any place, and on any qubits, that the space allows.
func (e editor) insert(c qcirc.Circuit, kind qcirc.Kind) qcirc.Circuit {
	for range attempts {
		g := kind.On(e.rng.IntN(e.space.Qubits))
		if kind.IsTwoQubit() {
			controls := e.rng.Perm(e.space.Qubits)
			i := slices.IndexFunc(controls, func(q int) bool { return e.space.Coupling.Joins(int(g.Target), q) })
			if i < 0 {
				continue
			}
			g.Control = int8(controls[i])
		}
		i := len(c) - e.rng.IntN(len(e.space.Body(c))+1)
		if c = slices.Insert(c, i, g); e.space.AllowsSize(c.Size()) {
			break
		}
		c = slices.Delete(c, i, i+1)
	}
	return c
}
