//go:build !amd64 || noasm

package kernel

func forward(s *Sweep, psi []float64, base uint64) {
	forwardGo(s, psi, base)
}

func backward(s *Sweep, psi []float64, base uint64, lambda, slopes []float64) {
	backwardGo(s, psi, base, lambda, slopes)
}

func measure(s *Sweep, psi []float64, base uint64, lambda, slopes []float64) {
	measureGo(s, psi, base, lambda, slopes)
}

func apply(o *Operator, dst, src []float64, from uint64) float64 {
	return applyGo(o, dst, src, from)
}

func sinCos(sin, cos, angles []float64) {
	sinCosGo(sin, cos, angles)
}

func gather(tile, v []float64, base uint64, starts []uint64) {
	gatherGo(tile, v, base, starts)
}

func scatter(tile, v []float64, base uint64, starts []uint64) {
	scatterGo(tile, v, base, starts)
}

func updateAndMultiply(matrix, a, b, x, product []float64) {
	updateAndMultiplyGo(matrix, a, b, x, product)
}

func dot(x, y []float64) float64 {
	return dotGo(x, y)
}

func combine(dst []float64, a float64, x []float64, b float64, y []float64) {
	combineGo(dst, a, x, b, y)
}
