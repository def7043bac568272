package train

import (
	"fmt"
	"slices"
	"sync"

	"gorgonia.org/gorgonia"

	"qdd.dev/qdd/internal/gemm"
)

// variable says what a graph takes gradients with respect to.
type variable int

const (
	byInput variable = iota
	byParameters
)

// graph is the network and its backward pass. The caller fills the input, runs
// forward, and may then differentiate.
type graph struct {
	input, output, slope *value
	// gradients has an entry for the input, or one for each parameter.
	gradients         []gorgonia.ValueGrad
	forward, backward program
	ones              gemm.Sparse
}

// building guards Gorgonia's pools of nodes, types and shapes, which all graphs share.
var building sync.Mutex

func newGraph(m *Model, by variable) *graph {
	building.Lock()
	defer building.Unlock()
	g, expression := &graph{input: newValue(1, m.Inputs()), slope: newValue(1, 1)}, gorgonia.NewGraph()
	leaf := func(name string, v *value) *gorgonia.Node {
		return gorgonia.NodeFromAny(expression, v, gorgonia.WithName(name))
	}

	input := leaf("input", g.input)
	output, variables := input, gorgonia.Nodes{}
	for i := range len(m.parameters) / 2 {
		w, b := m.parameters[2*i], m.parameters[2*i+1]
		weights, bias := leaf(fmt.Sprint("weights", i), w), leaf(fmt.Sprint("bias", i), b)
		output = layer{
			index: i, inputs: w.Rows, outputs: w.Columns, rectify: 2*i+2 < len(m.parameters),
			byInput: i > 0 || by == byInput, byParameters: by == byParameters,
		}.on(output, weights, bias)
		variables = append(variables, weights, bias)
	}
	if by == byInput {
		variables = gorgonia.Nodes{input}
	}
	gradients := must(gorgonia.Backpropagate(gorgonia.Nodes{output}, gorgonia.Nodes{leaf("slope", g.slope)}, variables))

	g.output = valueOf(output)
	for i, v := range variables {
		g.gradients = append(g.gradients, valueGrad{valueOf(v), valueOf(gradients[i])})
	}
	g.forward, g.backward = compile(expression, output)
	return g
}

// must is for Gorgonia's errors, which only a fault in this package can cause.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func valueOf(n *gorgonia.Node) *value {
	if o, ok := n.Op().(*op); ok {
		return o.out
	}
	return n.Value().(*value)
}

// valueGrad is a variable with its gradient, as a solver takes them.
type valueGrad struct{ value, gradient *value }

func (v valueGrad) Value() gorgonia.Value         { return v.value }
func (v valueGrad) Grad() (gorgonia.Value, error) { return v.gradient, nil }

// setHot makes the input a batch of vectors without noise.
func (g *graph) setHot(batch [][]int32) {
	g.ones.Reset(g.input.Columns)
	for _, hot := range batch {
		g.ones.Append(hot)
	}
	g.input.sparse = &g.ones
}

// differentiate runs the backward pass, given the derivative by each output.
func (g *graph) differentiate(slope func(row int, output float32) float32) {
	g.slope.Resize(g.output.Rows)
	for i := range g.output.Rows {
		g.slope.Row(i)[0] = slope(i, g.output.Row(i)[0])
	}
	g.backward.run()
}

// program is operations in the order to run them. It takes the place of
// Gorgonia's tape machine, which hands every run to another thread: that costs
// more than a small batch does, and leaves the weights in the wrong core's cache.
type program []*op

// compile returns the operations up to the output, and those after it.
func compile(expression *gorgonia.ExprGraph, output *gorgonia.Node) (forward, backward program) {
	needed := expression.ExactSubgraphRoots(output).AllNodes()
	for _, n := range slices.Backward(must(gorgonia.Sort(expression))) {
		o, ok := n.Op().(*op)
		switch {
		case !ok:
		case needed.Contains(n):
			forward = append(forward, o)
		default:
			backward = append(backward, o)
		}
	}
	return forward, backward
}

func (p program) run() {
	for _, o := range p {
		must(o.Do(o.in...))
	}
}
