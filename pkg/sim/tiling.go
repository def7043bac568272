package sim

import (
	"math/bits"
	"slices"

	"qdd.dev/qdd/internal/kernel"
)

const (
	// tileBits makes a tile of the state and one of its adjoint fill a 32 KiB cache.
	tileBits   = 11
	tileLength = 1 << tileBits
	lineBits   = 3
	// lookahead is how many steps a pass may put off while it looks for others.
	lookahead = 48
)

// tiling splits the steps on a long vector into passes. A vector no longer than
// a tile has none.
type tiling struct {
	passes   []pass
	deferred []step
}

// pass is a run of steps whose flips span no more than a tile. They never mix two
// tiles, so each tile goes through all of them while it is in the cache.
type pass struct {
	from, to int
	// chart lists the tile's directions, and then those that lead to the other
	// tiles on which the state can be nonzero by now.
	chart chart
	// starts has the index of each line of a tile, to be XORed with the tile's own.
	starts [tileLength / kernel.Line]uint64
}

func (p *pass) tiles() int { return 1 << (len(p.chart.directions) - tileBits) }

// plan reorders the steps into passes, and rewrites each for its pass's chart.
func (t *tiling) plan(steps []step, rank int, start uint64) {
	t.passes = t.passes[:0]
	if rank <= tileBits {
		return
	}
	var reached span
	for from := 0; from < len(steps); {
		var tile span
		tile.reset(runBits(rank))
		to := from + t.fill(&tile, steps[from:])
		for rest := reached.pivots; rest != 0 && tile.rank() < tileBits; rest &= rest - 1 {
			tile.add(reached.basis[bits.TrailingZeros64(rest)])
		}
		tile.widen(tileBits)
		t.passes = slices.Grow(t.passes, 1)[:len(t.passes)+1]
		p := &t.passes[len(t.passes)-1]
		p.from, p.to = from, to
		p.lay(&tile, &reached, start)
		for ; from < to; from++ {
			p.chart.express(&steps[from])
		}
	}
}

// runBits returns how many of the lowest index bits every tile has. A state
// beyond the caches is worth reading in longer runs.
func runBits(rank int) int {
	if rank > 17 {
		return lineBits + 2
	}
	return lineBits
}

// fill moves to the front the steps that can run next on one tile, widens the
// tile to hold them, and returns their number.
func (t *tiling) fill(tile *span, steps []step) (taken int) {
	t.deferred = t.deferred[:0]
	for i := 0; i < len(steps) && len(t.deferred) < lookahead; i++ {
		s := steps[i]
		if (tile.rank() < tileBits || tile.reduce(s.generator.Flip) == 0) && s.commutesWith(t.deferred) {
			tile.add(s.generator.Flip)
			steps[taken] = s
			taken++
		} else {
			t.deferred = append(t.deferred, s)
		}
	}
	copy(steps[taken:], t.deferred)
	return taken
}

func (s *step) commutesWith(others []step) bool {
	for i := range others {
		o := &others[i]
		if !s.generator.Commutes(o.generator) || kernel.Parity(s.generator.Flip&o.control)|kernel.Parity(o.generator.Flip&s.control) != 0 {
			return false
		}
	}
	return true
}

// lay sets the pass's chart and starts, and adds its tile to what has been reached.
func (p *pass) lay(tile, reached *span, start uint64) {
	var across span
	for rest := reached.pivots; rest != 0; rest &= rest - 1 {
		across.add(tile.reduce(reached.basis[bits.TrailingZeros64(rest)]))
	}
	p.chart.set(tile, start)
	for _, direction := range p.chart.directions {
		reached.add(direction)
	}
	for k, direction := range p.chart.directions[lineBits:] {
		for j := range 1 << k {
			p.starts[1<<k+j] = p.starts[j] ^ direction
		}
	}
	p.chart.directions = across.appendDirections(p.chart.directions)
}
