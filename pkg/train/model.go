package train

import (
	"math"

	"qdd.dev/qdd/internal/gemm"
	"qdd.dev/qdd/pkg/qcirc"
)

// Model is a network with the scaling of its inputs and labels. Any number of
// goroutines may read it, each through its own Predictor, while none changes it.
type Model struct {
	// A prediction is Mean + Scale times the network's output.
	Mean, Scale float64

	noise Noise
	// parameters alternate between a layer's weights, a row an input, and its bias.
	parameters []*value
}

// NewModel returns an untrained network with a Mean of 0 and a Scale of 1. As in
// PyTorch, a layer with n inputs starts uniform within ±1/√n.
func NewModel(inputs int, s Settings) *Model {
	m := newModel(append(append([]int{inputs}, s.Hidden...), 1), s.Noise)
	rng := qcirc.Stream(s.Seed, weightStream, 0)
	for i, p := range m.parameters {
		bound := 1 / math.Sqrt(float64(m.parameters[i&^1].Rows))
		for row := range p.Rows {
			p.FillUniform(row, float32(bound), rng.Uint64())
		}
	}
	return m
}

func newModel(widths []int, noise Noise) *Model {
	m := &Model{Scale: 1, noise: noise}
	for i, outputs := range widths[1:] {
		m.parameters = append(m.parameters, newValue(widths[i], outputs), newValue(1, outputs))
	}
	return m
}

// Inputs returns the length of the vectors that the model reads.
func (m *Model) Inputs() int { return m.parameters[0].Rows }

// widths returns the size of each layer, from the input to the output.
func (m *Model) widths() []int {
	widths := []int{m.Inputs()}
	for i := 0; i < len(m.parameters); i += 2 {
		widths = append(widths, m.parameters[i].Columns)
	}
	return widths
}

// Clone returns a copy.
func (m *Model) Clone() *Model { return m.Widen(0) }

// Widen returns a copy that reads extra places after the present ones. They have
// no effect until the copy is trained.
func (m *Model) Widen(extra int) *Model {
	widths := m.widths()
	widths[0] += extra
	wider := newModel(widths, m.noise)
	wider.CopyFrom(m)
	return wider
}

// CopyFrom takes the weights and label scaling of a model of the same shape. It
// allocates nothing, and m's Predictors stay valid.
func (m *Model) CopyFrom(from *Model) {
	m.Mean, m.Scale = from.Mean, from.Scale
	for i, p := range m.parameters {
		p.CopyFrom(from.parameters[i].Matrix)
		p.version++
	}
}

// likeParameters returns a matrix of zeros for each parameter.
func (m *Model) likeParameters() []*gemm.Matrix {
	zeros := make([]*gemm.Matrix, len(m.parameters))
	for i, p := range m.parameters {
		zeros[i] = gemm.New(p.Rows, p.Columns)
	}
	return zeros
}

func (m *Model) scaled(label float64) float32    { return float32((label - m.Mean) / m.Scale) }
func (m *Model) unscaled(output float32) float64 { return m.Mean + m.Scale*float64(output) }
