package search

import (
	"cmp"
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// Labelled is a whole circuit of a dataset, and its label.
type Labelled struct {
	Circuit qcirc.Circuit
	Label   float64
}

// Start is a whole circuit to begin from.
type Start struct {
	Circuit qcirc.Circuit
	// Origin opens the lineage of its descendants.
	Origin string
}

// BasisState returns the start that sets the sector's reference state, or else the
// Hamiltonian's lowest basis state, as far as the gates and the caps allow.
func (p *Problem) BasisState() Start {
	var basis uint64
	if p.sector != nil {
		basis = p.sector.Reference(p.hamiltonian)
	} else if p.hamiltonian != nil {
		basis = p.hamiltonian.LowestBasisState()
	}
	var body qcirc.Circuit
	for q := range p.space.Qubits {
		if basis>>q&1 == 1 {
			body = append(body, qcirc.RY.On(q).At(math.Pi))
		}
	}
	return Start{p.space.Whole(body), "basis state"}
}

// flips lists ways to take |0⟩ to |1⟩ without RY.
var flips = [][]qcirc.Kind{
	{qcirc.X}, {qcirc.Y}, {qcirc.RX}, {qcirc.SX, qcirc.SX},
	{qcirc.H, qcirc.Z, qcirc.H}, {qcirc.H, qcirc.S, qcirc.S, qcirc.H}, {qcirc.H, qcirc.T, qcirc.T, qcirc.T, qcirc.T, qcirc.H},
}

// nearest returns a whole circuit with only the kit's gates. In the place of an
// RY that the kit lacks comes a flip, if the RY is nearer to that than to nothing.
func (k *kit) nearest(c qcirc.Circuit) draft {
	d := newDraft(c[:len(k.space.Prefix)])
	flip := slices.IndexFunc(flips, func(kinds []qcirc.Kind) bool {
		return !slices.ContainsFunc(kinds, func(kind qcirc.Kind) bool { return !k.has[kind] })
	})
	for _, g := range k.space.Body(c) {
		switch {
		case k.has[g.Kind]:
			d = d.with(g)
		case g.Kind == qcirc.RY && math.Cos(g.Angle) < 0 && flip >= 0:
			for _, kind := range flips[flip] {
				if d = d.with(kind.On(int(g.Target))); kind.IsRotation() {
					d[len(d)-1].Angle = math.Pi
				}
			}
		}
	}
	return d
}

// Begin labels the starts, and takes in the best of a dataset's circuits, whose
// labels are not counted again. Guided trains on the dataset unless it has a Model.
// It may be called again between rounds, with more starts and no dataset.
func (is *Island) Begin(starts []Start, dataset []Labelled, threads int) {
	given := len(starts)
	starts = slices.Clone(starts)
	for _, c := range Best(dataset) {
		starts = append(starts, Start{c.Circuit, "dataset"})
	}
	nodes := make([][2]node, len(starts))
	is.each(len(starts), threads, func(w *worker, i int) {
		rng := is.stream(i)
		d, ok := is.kit.finish(is.kit.nearest(starts[i].Circuit), rng)
		if !ok {
			d = newDraft(is.problem.space.Prefix)
		}
		// A start is kept as given too, since relaxing it may leave the sector.
		c := d.circuit()
		nodes[i][0] = is.measure(w, c, w.vqe.Evaluator().Evaluate(c, nil))
		if c = d.circuit(); i < given {
			nodes[i][1] = is.measure(w, c, w.vqe.Minimize(c, rng))
		}
	})
	for i := range nodes {
		for _, n := range nodes[i] {
			if n.Origin = starts[i].Origin; n.Circuit != nil {
				is.admit(&n, 1000*resolution(n.Value))
			}
		}
	}
	is.labels[is.Rounds()] += int64(given)
	if is.guide != nil && is.settings.Model == nil {
		is.guide.study(dataset, is.stream(none))
	}
	is.noteProgress()
}

// Best returns the circuits of a dataset that an island would take in: at each
// CNOT count, the two lowest.
func Best(dataset []Labelled) []Labelled {
	sorted := slices.Clone(dataset)
	slices.SortStableFunc(sorted, func(a, b Labelled) int { return cmp.Compare(a.Label, b.Label) })
	taken := map[int]int{}
	return slices.DeleteFunc(sorted, func(c Labelled) bool {
		taken[c.Circuit.CNOTs()]++
		return taken[c.Circuit.CNOTs()] > 2
	})
}
