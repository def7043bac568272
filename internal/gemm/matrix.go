// Package gemm holds the single-precision kernels of the network: matrix
// products, the Adam update and uniform noise, for AVX-512, AVX2 and plain Go.
//
// Every entry of a product is summed in one order, so a row's result does not
// depend on the other rows, and the two vector paths give the same bits.
package gemm

//go:generate go run -C ../asmgen ./gemm -out ../gemm/kernels_amd64.s -stubs ../gemm/kernels_amd64.go -pkg gemm

const (
	// line is the floats in a cache line, and in the widest vector.
	line = 16
	// block is the side of the squares that Transpose moves.
	block = 8
)

// Matrix is stored by rows, each padded to whole cache lines so that no kernel
// has a ragged edge. Kernels overwrite the padding, and it reaches no entry.
type Matrix struct {
	Rows, Columns int
	stride        int
	data          []float32
}

// New returns a matrix of zeros.
func New(rows, columns int) *Matrix {
	stride := roundUp(columns, line)
	if stride%(8*line) == 0 {
		stride += line // A column would otherwise fall into a few sets of the cache.
	}
	return &Matrix{Rows: rows, Columns: columns, stride: stride, data: make([]float32, roundUp(rows, block)*stride)}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Row returns the entries of row i, which share the matrix's memory.
func (m *Matrix) Row(i int) []float32 { return m.data[i*m.stride:][:m.Columns:m.Columns] }

// Resize sets the number of rows, and leaves the entries undefined.
func (m *Matrix) Resize(rows int) {
	if roundUp(rows, block)*m.stride > len(m.data) {
		*m = *New(rows, m.Columns)
	}
	m.Rows = rows
}

// CopyFrom overwrites the first rows with a matrix whose rows are as long.
func (m *Matrix) CopyFrom(from *Matrix) {
	need(from.Columns == m.Columns && from.Rows <= m.Rows)
	copy(m.data, from.all())
}

// all returns the rows with their padding.
func (m *Matrix) all() []float32 { return m.data[:m.Rows*m.stride] }

// need guards the kernels, which check no bounds.
func need(fit bool) {
	if !fit {
		panic("gemm: the shapes do not fit")
	}
}

// shaped reports whether the matrix has this shape, and the memory for it.
func (m *Matrix) shaped(rows, columns int) bool {
	return m.Rows == rows && m.Columns == columns && rows > 0 && columns > 0 && columns <= m.stride && rows*m.stride <= len(m.data)
}

// Transpose sets to = fromᵀ.
func Transpose(to, from *Matrix) {
	need(to.shaped(from.Columns, from.Rows) && from.shaped(to.Columns, to.Rows))
	kernels().transpose(to, from)
}
