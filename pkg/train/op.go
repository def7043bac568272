package train

import (
	"fmt"
	"hash"
	"hash/crc32"
	"slices"
	"unsafe"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"qdd.dev/qdd/internal/gemm"
)

var matrixType = gorgonia.TensorType{Dims: 2, Of: tensor.Float32}

// value is a matrix in the kernels' layout, as a gorgonia.Value. One that has a
// row for each sample is resized by each batch.
type value struct {
	*gemm.Matrix
	// sparse, if not nil, stands in for the matrix.
	sparse *gemm.Sparse
	// version counts the changes to a parameter.
	version int
}

func newValue(rows, columns int) *value { return &value{Matrix: gemm.New(rows, columns)} }

func (v *value) Shape() tensor.Shape        { return tensor.Shape{v.Rows, v.Columns} }
func (v *value) Size() int                  { return v.Rows * v.Columns }
func (v *value) Data() any                  { return v.Matrix }
func (v *value) Dtype() tensor.Dtype        { return tensor.Float32 }
func (v *value) Type() hm.Type              { return matrixType }
func (v *value) Uintptr() uintptr           { return uintptr(unsafe.Pointer(&v.Row(0)[0])) }
func (v *value) MemSize() uintptr           { return uintptr(4 * v.Size()) }
func (v *value) Format(s fmt.State, _ rune) { fmt.Fprint(s, "matrix", v.Shape()) }

// op is a gorgonia.SDOp that writes into a value of its own, so that running a
// graph allocates nothing.
type op struct {
	// name is unique in a graph: Gorgonia merges the nodes that hash alike.
	name    string
	in      []gorgonia.Value
	out     *value
	compute func(out *value, in [3]*value)
	// varies has an entry for each input: whether the graph takes a gradient through it.
	varies []bool
	// derive returns the gradient for each input that varies, given that for the output.
	derive func(in gorgonia.Nodes, out, gradient *gorgonia.Node) gorgonia.Nodes
}

// on adds the operation to the graph of its inputs.
func (o *op) on(in ...*gorgonia.Node) *gorgonia.Node {
	if o.varies == nil {
		o.varies = make([]bool, len(in))
	}
	for _, n := range in {
		o.in = append(o.in, valueOf(n))
	}
	return gorgonia.Must(gorgonia.ApplyOp(o, in...))
}

func (o *op) Do(values ...gorgonia.Value) (gorgonia.Value, error) {
	var in [3]*value
	for i, v := range values {
		in[i] = v.(*value)
	}
	o.compute(o.out, in)
	return o.out, nil
}

func (o *op) SymDiff(in gorgonia.Nodes, out, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
	return o.derive(in, out, gradient), nil
}

func (o *op) Type() hm.Type {
	return hm.NewFnType(slices.Repeat([]hm.Type{hm.TypeVariable('a')}, o.Arity()+1)...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return o.out.Shape(), nil }

func (o *op) Arity() int            { return len(o.in) }
func (o *op) DiffWRT(int) []bool    { return o.varies }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) WriteHash(h hash.Hash) { h.Write([]byte(o.name)) }
func (o *op) Hashcode() uint32      { return crc32.ChecksumIEEE([]byte(o.name)) }
func (o *op) String() string        { return o.name }
