package sim

import "qdd.dev/qdd/internal/kernel"

// curvature learns a function's inverse Hessian from the steps of a descent.
type curvature interface {
	// reset forgets everything, and prepares for this many angles.
	reset(angles int)
	// next takes a step and the change that it made to the gradient, and overwrites
	// the step with the next to try. It returns false if it knows too little to.
	next(step, change, gradient []float64) bool
}

// maxDenseAngles is where the dense matrix outgrows the cache.
const maxDenseAngles = 400

// boldness scales the first inverse Hessian. The first step measures mostly the
// stiffest directions, and BFGS mends long steps sooner than short ones.
const boldness = 2

// denseBFGS keeps the whole inverse Hessian, which takes the fewest steps.
//
// An iteration passes over the matrix once: each update waits to be added during
// the next multiplication, and is meanwhile applied to the product alone.
type denseBFGS struct {
	angles int
	// The inverse Hessian is matrix + abᵀ + baᵀ. Until the first step there is none.
	matrix, a, b []float64
	// product is the inverse Hessian times the gradient, and previous the one before.
	product, previous []float64
}

func (m *denseBFGS) reset(angles int) {
	m.angles, m.matrix = angles, m.matrix[:0]
}

func (m *denseBFGS) next(step, change, gradient []float64) bool {
	bend := kernel.Dot(step, change)
	if len(m.matrix) == 0 {
		if bend <= 0 {
			return false
		}
		m.begin(boldness*bend/kernel.Dot(change, change), change, gradient)
	}
	m.product, m.previous = m.previous, m.product
	kernel.UpdateAndMultiply(m.matrix, m.a, m.b, gradient, m.product)
	clear(m.a)
	if bend > 0 {
		kernel.Combine(m.b, 1, m.product, -1, m.previous) // the inverse Hessian times the change
		kernel.Combine(m.b, 1, m.b, -(1+kernel.Dot(change, m.b)/bend)/2, step)
		kernel.Scale(m.a, -1/bend, step)
		kernel.Combine(m.product, 1, m.product, kernel.Dot(m.b, gradient), m.a)
		kernel.Combine(m.product, 1, m.product, kernel.Dot(m.a, gradient), m.b)
	}
	kernel.Scale(step, -1, m.product)
	return true
}

// begin starts from a multiple of the identity, as of before the first step.
func (m *denseBFGS) begin(scale float64, change, gradient []float64) {
	width := m.zero()
	for i := range m.angles {
		m.matrix[i*width+i] = scale
	}
	kernel.Combine(m.product, scale, gradient, -scale, change)
}

// load starts from a given matrix, and sets the first step.
func (m *denseBFGS) load(angles int, inverse, gradient, step []float64) {
	m.angles = angles
	width := m.zero()
	for i := range angles {
		copy(m.matrix[i*width:], inverse[i*angles:][:angles])
	}
	kernel.UpdateAndMultiply(m.matrix, m.a, m.b, gradient, m.product)
	kernel.Scale(step, -1, m.product)
}

// store writes the matrix out, if there is one. The model must then be reset.
func (m *denseBFGS) store(inverse []float64) {
	if len(m.matrix) == 0 {
		return
	}
	kernel.UpdateAndMultiply(m.matrix, m.a, m.b, m.product, m.previous)
	for i := range m.angles {
		copy(inverse[i*m.angles:][:m.angles], m.matrix[i*len(m.a):])
	}
}

// zero sizes and clears everything, and returns the width of a row.
func (m *denseBFGS) zero() int {
	width := kernel.Padded(m.angles)
	m.matrix = resized(m.matrix, m.angles*width)
	clear(m.matrix)
	for _, v := range [...]*[]float64{&m.a, &m.b, &m.product, &m.previous} {
		*v = resized(*v, width)
		clear(*v)
	}
	return width
}

// limitedBFGS keeps only the latest steps, so that its time and memory are linear
// in the number of angles.
type limitedBFGS struct {
	// history is a ring, whose latest entry is number count−1.
	history [24]secant
	count   int
}

type secant struct {
	step, change []float64
	bend, weight float64
}

func (m *limitedBFGS) reset(int) { m.count = 0 }

func (m *limitedBFGS) at(i int) *secant { return &m.history[i%len(m.history)] }

func (m *limitedBFGS) next(step, change, gradient []float64) bool {
	if bend := kernel.Dot(step, change); bend > 0 {
		s := m.at(m.count)
		s.step, s.change, s.bend = append(s.step[:0], step...), append(s.change[:0], change...), bend
		m.count++
	}
	if m.count == 0 {
		return false
	}
	oldest, latest := max(m.count-len(m.history), 0), m.at(m.count-1)
	kernel.Scale(step, -1, gradient)
	for i := m.count - 1; i >= oldest; i-- {
		s := m.at(i)
		s.weight = kernel.Dot(s.step, step) / s.bend
		kernel.Combine(step, 1, step, -s.weight, s.change)
	}
	kernel.Scale(step, latest.bend/kernel.Dot(latest.change, latest.change), step)
	for i := oldest; i < m.count; i++ {
		s := m.at(i)
		kernel.Combine(step, 1, step, s.weight-kernel.Dot(s.change, step)/s.bend, s.step)
	}
	return true
}
