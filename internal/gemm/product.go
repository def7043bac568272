package gemm

import "math"

const (
	// blockDepth rows of a tile's strip of b stay in the first-level cache.
	blockDepth = 128
	// blockRows rows of a, blockDepth long, stay in the second.
	blockRows = 192
	// widest is the most columns that a tile has.
	widest = 64
)

var (
	zeros   [widest]float32
	one     = []float32{1}
	noFloor = float32(math.Inf(-1))
)

// Finish is what a product does besides multiplying, at no cost.
type Finish struct {
	// Bias, if not nil, is one row that is added to every row.
	Bias *Matrix
	// Rectify replaces negative results by zero.
	Rectify bool
}

func (f Finish) fits(columns int) bool { return f.Bias == nil || f.Bias.shaped(1, columns) }

// start returns the values that the sums begin with, from a column on.
func (f Finish) start(column int) *float32 {
	if f.Bias == nil {
		return &zeros[0]
	}
	return &f.Bias.data[column]
}

func (f Finish) floor() float32 {
	if f.Rectify {
		return 0
	}
	return noFloor
}

// Mul sets c = a·b, finished.
func Mul(c, a, b *Matrix, finish Finish) {
	need(a.shaped(c.Rows, b.Rows) && finish.fits(c.Columns))
	product{c: c, b: b, a: a.data, aRow: a.stride, aColumn: 1, finish: finish}.run()
}

// MulTransposed sets c = aᵀ·b.
func MulTransposed(c, a, b *Matrix) {
	need(a.shaped(b.Rows, c.Rows))
	product{c: c, b: b, a: a.data, aRow: 1, aColumn: a.stride}.run()
}

// SumColumns sets the one row of c to the sum of the rows of b.
func SumColumns(c, b *Matrix) { product{c: c, b: b, a: one}.run() }

// product is c = a·b, where entry (i, k) of a is at i·aRow + k·aColumn.
type product struct {
	c, b          *Matrix
	a             []float32
	aRow, aColumn int
	finish        Finish
}

func (p product) run() {
	need(p.c.shaped(p.c.Rows, p.b.Columns) && p.b.shaped(p.b.Rows, p.c.Columns))
	tiles := kernels().tiles
	for k := 0; k < p.b.Rows; k += blockDepth {
		for top := 0; top < p.c.Rows; top += blockRows {
			from, end := top, min(top+blockRows, p.c.Rows)
			for _, group := range tiles {
				to := end - (end-from)%group.rows
				if to > from {
					p.cover(group, from, to, k)
				}
				from = to
			}
		}
	}
}

// cover adds one block of terms, from the k-th on, to some rows of c.
func (p *product) cover(group tileGroup, from, to, k int) {
	c, b := p.c, p.b
	depth, floor := min(blockDepth, b.Rows-k), noFloor
	if k+depth == b.Rows {
		floor = p.finish.floor()
	}
	j := 0
	for _, tile := range group.widths {
		for ; j+tile.columns <= roundUp(c.Columns, line); j += tile.columns {
			for i := from; i < to; i += group.rows {
				corner := &c.data[i*c.stride+j]
				start, startRow := corner, c.stride
				if k == 0 {
					start, startRow = p.finish.start(j), 0
				}
				tile.run(corner, start, &p.a[i*p.aRow+k*p.aColumn], &b.data[k*b.stride+j],
					c.stride, startRow, p.aRow, p.aColumn, b.stride, depth, floor)
			}
		}
	}
}
