package kernel

import (
	"math"
	"math/bits"
	"slices"
)

// Term is a multiple of a Permutation.
type Term struct {
	Permutation
	Coefficient float64
}

// Operator is a sum of Terms, in a form that is quick to apply and whose size
// does not grow with the vector's.
//
// Terms with one flip add up to a diagonal matrix times that flip. If their
// signs differ in few index bits, the diagonal's blocks repeat a few rows, up to
// sign. Such terms make one piece, which costs what a single term does; less
// where they cancel, as the terms of an electron's hop do on most blocks.
type Operator struct {
	pieces []piece
	// choices holds indices into rows, or noRow.
	choices []int32
	rows    [][Block]float64
}

// piece adds ±row[j]·v[(i+j)^flip] to entry j of the block at i. The row is
// choices[first+Extract(i, selector)], and the sign is that of sign&(i|One).
type piece = struct {
	flip, sign, selector, first uint64
}

const (
	noRow = -1
	// maxSelector is the most index bits that the row of a piece depends on.
	maxSelector = 6
	// maxPieceTerms keeps the time to build linear in the number of terms.
	maxPieceTerms = 512
)

// Builder makes Operators. It keeps its memory from one to the next.
type Builder struct {
	left      []Term
	single    Operator
	ones, sum [Block << maxSelector]float64
}

// Build sets o to the sum of the terms, reusing its memory. Terms with one flip
// should be adjacent.
func (b *Builder) Build(o *Operator, terms []Term) {
	if b.ones[0] == 0 {
		for i := range b.ones {
			b.ones[i] = 1
		}
	}
	o.reset()
	for len(terms) > 0 {
		n := 1
		for n < len(terms) && terms[n].Flip == terms[0].Flip {
			n++
		}
		b.left, terms = append(b.left[:0], terms[:n]...), terms[n:]
		for left := b.left; len(left) > 0; {
			taken, selector := takeAlike(left)
			b.addPiece(o, left[:taken], selector)
			left = left[taken:]
		}
	}
}

func (o *Operator) reset() { o.pieces, o.choices, o.rows = o.pieces[:0], o.choices[:0], o.rows[:0] }

// takeAlike moves to the front the terms that can share a piece with the first.
func takeAlike(terms []Term) (taken int, selector uint64) {
	for i, t := range terms[:min(len(terms), maxPieceTerms)] {
		wider := selector | (t.Sign^terms[0].Sign)&^(One|(Block-1))
		if bits.OnesCount64(wider) <= maxSelector {
			terms[taken], terms[i] = t, terms[taken]
			taken, selector = taken+1, wider
		}
	}
	return taken, selector
}

// addPiece finds the rows by applying the terms, with no flip and only the
// index bits that tell them apart, to a vector of ones.
func (b *Builder) addPiece(o *Operator, terms []Term, selector uint64) {
	shared := terms[0].Sign &^ (Block - 1)
	b.single.reset()
	var norm float64
	for _, t := range terms {
		own := t.Sign ^ shared
		b.single.pieces = append(b.single.pieces, piece{sign: Extract(own, selector)*Block | own&One, first: uint64(len(b.single.rows))})
		row := b.single.addRow(signs[own%Block][:])
		for j := range row {
			row[j] *= t.Coefficient
		}
		norm += math.Abs(t.Coefficient)
	}
	length := Block << bits.OnesCount64(selector)
	b.single.Apply(b.sum[:length], b.ones[:], 0)

	o.pieces = append(o.pieces, piece{terms[0].Flip, shared, selector, uint64(len(o.choices))})
	rounding, own := norm*0x1p-51, len(o.rows)
	for row := range slices.Chunk(b.sum[:length], Block) {
		if !slices.ContainsFunc(row, func(x float64) bool { return math.Abs(x) > rounding }) {
			o.choices = append(o.choices, noRow)
			continue
		}
		// A few terms have fewer sums than the selector has values.
		if len(terms) <= maxSelector {
			if same := slices.Index(o.rows[own:], [Block]float64(row)); same >= 0 {
				o.choices = append(o.choices, int32(own+same))
				continue
			}
		}
		o.addRow(row)
	}
}

func (o *Operator) addRow(row []float64) *[Block]float64 {
	o.choices = append(o.choices, int32(len(o.rows)))
	o.rows = append(o.rows, [Block]float64(row))
	return &o.rows[len(o.rows)-1]
}

// Apply fills dst with the entries from index from on of the operator times src,
// and returns their inner product with the same entries of src. They are one or
// more whole blocks, and every flip must be below the length of src.
func (o *Operator) Apply(dst, src []float64, from int) float64 {
	_ = src[from+len(dst)-1]
	return apply(o, dst, src, uint64(from))
}

func applyGo(o *Operator, dst, src []float64, from uint64) (product float64) {
	for i := from; i < from+uint64(len(dst)); i += Block {
		var sum [Block]float64
		for _, p := range o.pieces {
			choice := o.choices[p.first+Extract(i, p.selector)]
			if choice == noRow {
				continue
			}
			source, sign := (*[Block]float64)(src[(i^p.flip)&^(Block-1):]), signOf(p.sign&(i|One))
			for j, x := range &o.rows[choice] {
				sum[j] += sign * x * source[(uint64(j)^p.flip)%Block]
			}
		}
		for j, x := range src[i : i+Block] {
			product += x * sum[j]
		}
		copy(dst[i-from:], sum[:])
	}
	return product
}
