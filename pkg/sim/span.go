package sim

import (
	"math/bits"

	"qdd.dev/qdd/internal/kernel"
)

// span is the set of indices that XORs of some flips reach from zero. Its basis
// is in reduced echelon form, so equal spans have equal bases, and the
// coordinates of a member are its pivot bits.
type span struct {
	pivots uint64
	// basis[p] is the direction whose highest bit is p, for each pivot p.
	basis [MaxQubits + 1]uint64
}

// reset makes the span that of the lowest index bits.
func (s *span) reset(count int) {
	s.pivots = 1<<count - 1
	for p := range count {
		s.basis[p] = 1 << p
	}
}

func (s *span) rank() int { return bits.OnesCount64(s.pivots) }

// reduce returns the index with no pivot bit that differs from i by a member.
// It is zero for the members themselves.
func (s *span) reduce(i uint64) uint64 {
	for rest := i & s.pivots; rest != 0; rest &= rest - 1 {
		i ^= s.basis[bits.TrailingZeros64(rest)]
	}
	return i
}

func (s *span) add(flip uint64) {
	if flip = s.reduce(flip); flip == 0 {
		return
	}
	pivot := bits.Len64(flip) - 1
	for rest := s.pivots >> pivot << pivot; rest != 0; rest &= rest - 1 {
		direction := &s.basis[bits.TrailingZeros64(rest)]
		*direction ^= flip * (*direction >> pivot & 1)
	}
	s.pivots |= 1 << pivot
	s.basis[pivot] = flip
}

// widen adds the lowest index bits until the span has this rank.
func (s *span) widen(rank int) {
	for bit := 0; s.rank() < rank; bit++ {
		s.add(1 << bit)
	}
}

func (s *span) appendDirections(directions []uint64) []uint64 {
	for rest := s.pivots; rest != 0; rest &= rest - 1 {
		directions = append(directions, s.basis[bits.TrailingZeros64(rest)])
	}
	return directions
}

// chart numbers a subset of the indices. Position j stands for origin XOR the
// directions that the bits of j pick.
type chart struct {
	origin     uint64
	directions []uint64
	// pivots are those of the span whose basis the directions begin with.
	pivots uint64
}

// set makes the chart of the indices that a span reaches from start.
func (c *chart) set(s *span, start uint64) {
	c.origin, c.pivots, c.directions = s.reduce(start), s.pivots, s.appendDirections(c.directions[:0])
}

func (c *chart) index(position uint64) uint64 {
	i := c.origin
	for ; position != 0; position &= position - 1 {
		i ^= c.directions[bits.TrailingZeros64(position)]
	}
	return i
}

// mask returns the mask that has on positions the parity that m has on indices.
func (c *chart) mask(m uint64) uint64 {
	if m == 0 {
		return 0
	}
	onPositions := kernel.Parity(m&(c.origin|kernel.One)) * kernel.One
	for k, direction := range c.directions {
		onPositions |= kernel.Parity(m&direction) << k
	}
	return onPositions
}

// permutation returns p as it acts on positions. Its flip must be in the span.
func (c *chart) permutation(p kernel.Permutation) kernel.Permutation {
	return kernel.Permutation{Flip: kernel.Extract(p.Flip, c.pivots), Sign: c.mask(p.Sign)}
}

// express rewrites a step to act on positions.
func (c *chart) express(s *step) {
	s.generator, s.control = c.permutation(s.generator), c.mask(s.control)
}
