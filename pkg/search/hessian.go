package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"qdd.dev/qdd/pkg/qcirc"
)

const (
	// hessianStep is the change of angle over which gradients are differenced.
	hessianStep = 1e-5
	// damping is added to the Hessian's diagonal, as a share of its mean, since
	// redundant angles leave it singular.
	damping = 0.03
	// maxHessian is the most parameters for which a Hessian is worth its memory.
	maxHessian = 1000
)

// inverseHessian returns the damped inverse Hessian over a circuit's parameters, or
// nil if there is none to be had, and the mean of the Hessian's diagonal.
func (w *worker) inverseHessian(c qcirc.Circuit) (inverse *mat.SymDense, curvature float64) {
	var gates, rotations []int
	count := 0
	for i, g := range c {
		if g.IsParameter() {
			gates, rotations = append(gates, i), append(rotations, count)
		}
		if g.Kind.IsRotation() {
			count++
		}
	}
	n := len(gates)
	if n == 0 || n > maxHessian {
		return nil, 1
	}
	moved := slices.Clone(c)
	here, there := make([]float64, count), make([]float64, count)
	w.slopes.Evaluate(c, here)
	hessian := mat.NewSymDense(n, nil)
	for i, gate := range gates {
		moved[gate].Angle += hessianStep
		w.slopes.Evaluate(moved, there)
		moved[gate] = c[gate]
		for j, r := range rotations[:i+1] {
			hessian.SetSym(j, i, (there[r]-here[r])/hessianStep)
		}
		curvature += math.Abs(hessian.At(i, i)) / float64(n)
	}
	if curvature < 1e-9 {
		curvature = 1 // The circuit is on a plateau, and says nothing of the scale.
	}
	var cholesky mat.Cholesky
	inverse = mat.NewSymDense(n, nil)
	for shift := damping * curvature / 2; shift < math.MaxFloat32; shift *= 3 {
		positive := cholesky.Factorize(shifted(hessian, shift))
		// A second shift keeps a matrix that is barely positive from having a huge inverse.
		if positive && cholesky.Factorize(shifted(hessian, 2*shift)) && cholesky.InverseTo(inverse) == nil {
			return inverse, curvature
		}
	}
	return nil, curvature
}

func shifted(m *mat.SymDense, shift float64) *mat.SymDense {
	result := mat.NewSymDense(m.SymmetricDim(), nil)
	result.CopySym(m)
	for i := range m.SymmetricDim() {
		result.SetSym(i, i, m.At(i, i)+shift)
	}
	return result
}
