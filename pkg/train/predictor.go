package train

// predictRows is how many vectors are predicted at once, so that memory does not
// grow with a batch.
const predictRows = 256

// Predictor runs a model, as it is at the time of each call, on vectors without
// noise. A vector is given by its hot places. Each goroutine needs its own.
type Predictor struct {
	model *Model
	graph *graph
}

// NewPredictor returns a Predictor. It is cheap to use and worth keeping.
func (m *Model) NewPredictor() *Predictor { return &Predictor{m, newGraph(m, byInput)} }

// Predict appends a prediction for each vector, in the labels' units.
func (p *Predictor) Predict(predictions []float64, batch [][]int32) []float64 {
	for len(batch) > 0 {
		rows := min(len(batch), predictRows)
		p.graph.setHot(batch[:rows])
		p.graph.forward.run()
		for i := range rows {
			predictions = append(predictions, p.model.unscaled(p.graph.output.Row(i)[0]))
		}
		batch = batch[rows:]
	}
	return predictions
}

// Gradients appends, for each vector, the derivative of its prediction by each
// place. The derivatives are valid until the next call.
func (p *Predictor) Gradients(gradients [][]float32, batch [][]int32) [][]float32 {
	if len(batch) == 0 {
		return gradients
	}
	p.graph.setHot(batch)
	p.graph.forward.run()
	p.graph.differentiate(func(int, float32) float32 { return float32(p.model.Scale) })
	for i := range batch {
		gradients = append(gradients, p.graph.gradients[0].(valueGrad).gradient.Row(i))
	}
	return gradients
}
