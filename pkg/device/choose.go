package device

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"qdd.dev/qdd/pkg/pauli"
)

const (
	// beamWidth is how many partial placements go on to the next qubit.
	beamWidth = 2048
	// maxBranches is how many of a qubit's neighbours are tried, the best first.
	maxBranches = 12
	// cnotsPerQubit and gatesPerQubit guess at the circuit that is yet to be found.
	cnotsPerQubit, gatesPerQubit = 1, 3
	// hopCost makes routes short even where edges have no error.
	hopCost = 1e-6
)

// Use is Place for a Hamiltonian's qubits, or Choose if the layout is nil.
func (d *Device) Use(layout []int, h *pauli.Sum) (*Placement, error) {
	switch {
	case layout == nil:
		return d.Choose(h)
	case len(layout) != h.Qubits:
		return nil, fmt.Errorf("the layout names %d qubits, and the problem has %d", len(layout), h.Qubits)
	}
	return d.Place(layout)
}

// Choose places a Hamiltonian's qubits. A device with no more qubits than the
// Hamiltonian is used as it is numbered. On a larger one, a beam search looks for
// connected qubits whose errors are low, and on which the qubits that the terms
// couple are few good edges apart.
func (d *Device) Choose(h *pauli.Sum) (*Placement, error) {
	if err := CheckPlaced(h.Qubits); err != nil {
		return nil, err
	}
	if h.Qubits > len(d.Qubits) {
		return nil, fmt.Errorf("the problem has %d qubits, and the device only %d", h.Qubits, len(d.Qubits))
	}
	physical := make([]int, h.Qubits)
	for q := range physical {
		physical[q] = q
	}
	if h.Qubits == len(d.Qubits) {
		return d.Place(physical)
	}
	c := chooser{device: d, links: d.links(), traffic: traffic(h)}
	c.order = c.traffic.order(h.Qubits)
	beam := c.starts()
	if len(beam) == 0 {
		return nil, fmt.Errorf("the device has no %d working qubits that working edges connect", h.Qubits)
	}
	for range h.Qubits - 1 {
		beam = c.extend(beam)
	}
	best := slices.MinFunc(beam, func(a, b partial) int { return cmp.Compare(a.cost, b.cost) })
	for i, q := range c.order {
		physical[q] = best.sites[i]
	}
	return d.Place(physical)
}

// table has a number for each pair of a problem's qubits.
type table [MaxPlaced][MaxPlaced]float64

// traffic shares out the CNOTs among the pairs of qubits, by the weight of the
// terms that act on both.
func traffic(h *pauli.Sum) (t table) {
	total := 0.0
	for _, term := range h.Terms {
		support := term.X | term.Z
		for a := range h.Qubits {
			for b := range a {
				if support>>a&(support>>b)&1 == 1 {
					weight := math.Abs(term.Coefficient) / float64(bits.OnesCount64(support))
					t[a][b], t[b][a], total = t[a][b]+weight, t[b][a]+weight, total+weight
				}
			}
		}
	}
	for a := range t {
		floats.Scale(cnotsPerQubit*float64(h.Qubits)/cmp.Or(total, 1), t[a][:])
	}
	return t
}

// order lists the qubits from 0, each the one most coupled to those before it.
func (t *table) order(qubits int) (order []int) {
	pull := make([]float64, qubits)
	for range qubits {
		next := floats.MaxIdx(pull)
		order, pull[next] = append(order, next), math.Inf(-1)
		floats.Add(pull, t[next][:qubits])
	}
	return order
}

// link is a working edge as one of its qubits sees it.
type link struct {
	to   int
	cost float64
}

// links lists each qubit's neighbours, the cheapest first.
func (d *Device) links() [][]link {
	links := make([][]link, len(d.Qubits))
	for _, e := range d.Edges {
		if d.works(e) {
			a, b := e.Qubits[0], e.Qubits[1]
			cost := hopCost + max(e.Error, d.Qubits[a].loss(e.Duration)+d.Qubits[b].loss(e.Duration))
			links[a], links[b] = append(links[a], link{b, cost}), append(links[b], link{a, cost})
		}
	}
	for q := range links {
		slices.SortStableFunc(links[q], func(a, b link) int { return cmp.Compare(a.cost, b.cost) })
		seen := map[int]bool{}
		links[q] = slices.DeleteFunc(links[q], func(l link) bool {
			again := seen[l.to]
			seen[l.to] = true
			return again
		})
	}
	return links
}

// loss returns the average infidelity of waiting.
func (q Qubit) loss(nanoseconds float64) float64 {
	d := q.Decay(nanoseconds)
	return (3 - 2*d.Transverse - d.Longitudinal) / 6
}

type chooser struct {
	device  *Device
	links   [][]link
	traffic table
	// order is that in which the problem's qubits are placed.
	order []int
	// idle is a guess at how long a qubit waits, in nanoseconds.
	idle float64
}

// partial places the first qubits of the order.
type partial struct {
	sites []int
	// distance is the cost of the cheapest route between two sites, by their places.
	distance *table
	cost     float64
}

// starts places the first qubit wherever enough others can be reached.
func (c *chooser) starts() (beam []partial) {
	for _, e := range c.device.Edges {
		c.idle += 2 * cnotsPerQubit * e.Duration / float64(len(c.device.Edges))
	}
	for site, q := range c.device.Qubits {
		reached := []int{site}
		for i := 0; i < len(reached); i++ {
			for _, l := range c.links[reached[i]] {
				if len(reached) < len(c.order) && !slices.Contains(reached, l.to) {
					reached = append(reached, l.to)
				}
			}
		}
		if q.works() && len(reached) == len(c.order) {
			beam = append(beam, partial{[]int{site}, new(table), c.siteCost(site)})
		}
	}
	return beam
}

func (c *chooser) siteCost(site int) float64 {
	q := c.device.Qubits[site]
	return (q.Misread[0]+q.Misread[1])/2 + gatesPerQubit*q.Error + q.loss(c.idle)
}

// extend puts the next qubit beside those placed, and keeps the cheapest ways.
func (c *chooser) extend(beam []partial) (longer []partial) {
	type move struct {
		from   *partial
		site   int
		routes [MaxPlaced]float64
		cost   float64
	}
	var moves []move
	placed := len(beam[0].sites)
	for i := range beam {
		p, first := &beam[i], len(moves)
		for via, site := range p.sites {
			for _, l := range c.links[site][:min(maxBranches, len(c.links[site]))] {
				if slices.Contains(p.sites, l.to) {
					continue
				}
				k := slices.IndexFunc(moves[first:], func(m move) bool { return m.site == l.to })
				if k < 0 {
					k, moves = len(moves)-first, append(moves, move{from: p, site: l.to})
				}
				for j := range p.sites {
					route, known := l.cost+p.distance[via][j], &moves[first+k].routes[j]
					*known = min(cmp.Or(*known, route), route)
				}
			}
		}
	}
	for i := range moves {
		m := &moves[i]
		m.cost = m.from.cost + c.siteCost(m.site)
		for j, route := range m.routes[:placed] {
			m.cost += route * c.traffic[c.order[placed]][c.order[j]]
		}
	}
	slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(a.cost, b.cost) })
	for _, m := range moves[:min(beamWidth, len(moves))] {
		distance := *m.from.distance
		for j, route := range m.routes[:placed] {
			distance[placed][j], distance[j][placed] = route, route
		}
		longer = append(longer, partial{append(slices.Clip(m.from.sites), m.site), &distance, m.cost})
	}
	return longer
}
