package sim

import (
	"slices"

	"qdd.dev/qdd/internal/kernel"
)

// termBytes is a generous figure for what a term takes in a kernel.Operator.
const termBytes = 2048

// keptOperators returns how many forms of a Hamiltonian are worth keeping.
func keptOperators(terms []kernel.Term) int { return min(max(16384/(len(terms)+1), 1), 16) }

// operators compiles a Hamiltonian for the parts of the state that circuits
// reach, and keeps the latest: the circuits of a search mostly reach the same few.
type operators struct {
	terms []kernel.Term
	// kept is in order of last use, the latest first.
	kept    []*restriction
	builder kernel.Builder
	inside  []kernel.Term
}

// restriction is the block of a Hamiltonian on the indices of one chart.
type restriction struct {
	origin     uint64
	directions []uint64
	operator   kernel.Operator
}

// on returns the Hamiltonian as it acts on the positions of a span's chart.
func (o *operators) on(reach *span, c *chart) *kernel.Operator {
	i := slices.IndexFunc(o.kept, func(r *restriction) bool {
		return r.origin == c.origin && slices.Equal(r.directions, c.directions)
	})
	if i < 0 {
		if len(o.kept) < keptOperators(o.terms) {
			o.kept = append(o.kept, new(restriction))
		}
		i = len(o.kept) - 1
		o.restrict(o.kept[i], reach, c)
	}
	for ; i > 0; i-- {
		o.kept[i-1], o.kept[i] = o.kept[i], o.kept[i-1]
	}
	return &o.kept[0].operator
}

func (o *operators) restrict(r *restriction, reach *span, c *chart) {
	r.origin, r.directions = c.origin, append(r.directions[:0], c.directions...)
	o.inside = o.inside[:0]
	for _, t := range o.terms {
		if reach.reduce(t.Flip) == 0 {
			o.inside = append(o.inside, kernel.Term{Permutation: c.permutation(t.Permutation), Coefficient: t.Coefficient})
		}
	}
	o.builder.Build(&r.operator, o.inside)
}
