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
	// start holds the first vectors, and ranked is memory for Vector.
	start  *gemm.Matrix
	ranked []float32
}

// NewDescent starts from at least one vector, each with the model's noise drawn
// from its own seed. The rate is in the units of a multi-hot vector.
func (m *Model) NewDescent(batch [][]int32, seeds []uint64, target, rate float64) *Descent {
	d := &Descent{model: m, graph: newGraph(m, byInput), target: m.scaled(target)}
	d.graph.input.Resize(len(batch))
	for i, hot := range batch {
		m.noise.encode(d.graph.input.Matrix, i, hot, seeds[i])
	}
	d.start, d.ranked = gemm.New(len(batch), m.Inputs()), make([]float32, m.Inputs())
	d.start.CopyFrom(d.graph.input.Matrix)
	lower, upper := m.noise.bounds()
	d.solver = adam{
		update:  gemm.Adam{Rate: rate / float64(m.noise.gap()), Lower: lower, Upper: upper},
		means:   []*gemm.Matrix{gemm.New(len(batch), m.Inputs())},
		squares: []*gemm.Matrix{gemm.New(len(batch), m.Inputs())},
	}
	d.graph.forward.run()
	return d
}

// Vector returns the i-th vector for decoding, until the next call. Entries that
// have reached a bound keep the order that they began in. They would otherwise tie,
// and decoding would favour the first gate of the pool and qubit 0.
func (d *Descent) Vector(i int) []float32 {
	const trace = 1e-4
	ranked := d.ranked
	now, start := d.graph.input.Row(i)[:len(ranked)], d.start.Row(i)[:len(ranked)]
	for j := range ranked {
		ranked[j] = now[j] + trace*start[j]
	}
	return ranked
}

// Prediction returns the prediction for the i-th vector, in the labels' units.
func (d *Descent) Prediction(i int) float64 { return d.model.unscaled(d.graph.output.Row(i)[0]) }

// Step moves every vector once.
func (d *Descent) Step() {
	d.graph.differentiate(func(_ int, output float32) float32 { return L2.slope(output, d.target) })
	must(0, d.solver.Step(d.graph.gradients))
	d.graph.forward.run()
}
