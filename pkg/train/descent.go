package train

import "qdd.dev/qdd/internal/gemm"

// Descent moves a batch of vectors, with the weights frozen, so as to minimise
// (prediction − target)². It uses Adam, and keeps entries within the range of the
// vectors that the model was trained on. No vector affects another.
type Descent struct {
	model  *Model
	graph  *graph
	solver adam
	target float32
}

// NewDescent starts from at least one vector, each with the model's noise drawn
// from its own seed. The rate is in the units of a multi-hot vector.
func (m *Model) NewDescent(batch [][]int32, seeds []uint64, target, rate float64) *Descent {
	d := &Descent{model: m, graph: newGraph(m, byInput), target: m.scaled(target)}
	d.graph.input.Resize(len(batch))
	for i, hot := range batch {
		m.noise.encode(d.graph.input.Matrix, i, hot, seeds[i])
	}
	lower, upper := m.noise.bounds()
	d.solver = adam{
		update:  gemm.Adam{Rate: rate / float64(m.noise.gap()), Lower: lower, Upper: upper},
		means:   []*gemm.Matrix{gemm.New(len(batch), m.Inputs())},
		squares: []*gemm.Matrix{gemm.New(len(batch), m.Inputs())},
	}
	d.graph.forward.run()
	return d
}

// Vector returns the i-th vector as the network reads it, until the next Step.
func (d *Descent) Vector(i int) []float32 { return d.graph.input.Row(i) }

// Prediction returns the prediction for the i-th vector, in the labels' units.
func (d *Descent) Prediction(i int) float64 { return d.model.unscaled(d.graph.output.Row(i)[0]) }

// Step moves every vector once.
func (d *Descent) Step() {
	d.graph.differentiate(func(_ int, output float32) float32 { return L2.slope(output, d.target) })
	must(0, d.solver.Step(d.graph.gradients))
	d.graph.forward.run()
}
