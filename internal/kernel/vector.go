package kernel

import "math"

// Padded rounds a length up to whole lines.
func Padded(length int) int { return (length + Line - 1) &^ (Line - 1) }

// MaxAngle is the largest magnitude that SinCos accepts.
const MaxAngle = 1e9

// SinCos computes the sine and cosine of each angle, with an absolute error
// below 1e-15. The angles fill whole lines.
func SinCos(sin, cos, angles []float64) { sinCos(sin[:len(angles)], cos[:len(angles)], angles) }

func sinCosGo(sin, cos, angles []float64) {
	for i, angle := range angles {
		sin[i], cos[i] = math.Sincos(angle)
	}
}

// Gather fills line k of tile with the line of v that starts at base^starts[k].
func Gather(tile, v []float64, base uint64, starts []uint64) {
	gather(tile[:len(starts)*Line], v, base, starts)
}

// Scatter puts back what Gather took.
func Scatter(tile, v []float64, base uint64, starts []uint64) {
	scatter(tile[:len(starts)*Line], v, base, starts)
}

func gatherGo(tile, v []float64, base uint64, starts []uint64) {
	for k, start := range starts {
		*(*[Line]float64)(tile[k*Line:]) = [Line]float64(v[base^start:])
	}
}

func scatterGo(tile, v []float64, base uint64, starts []uint64) {
	for k, start := range starts {
		*(*[Line]float64)(v[base^start:]) = [Line]float64(tile[k*Line:])
	}
}

// UpdateAndMultiply adds abᵀ + baᵀ to a symmetric matrix, and then sets product
// to the matrix times x. Vectors and rows fill whole lines; rows of zeros at the
// end of the matrix may be left off.
func UpdateAndMultiply(matrix, a, b, x, product []float64) {
	updateAndMultiply(matrix, a[:len(x)], b[:len(x)], x, product[:len(x)])
}

func updateAndMultiplyGo(matrix, a, b, x, product []float64) {
	clear(product)
	for i := range len(matrix) / len(x) {
		row := matrix[i*len(x):][:len(x)]
		for j := range row {
			row[j] += a[i]*b[j] + b[i]*a[j]
			product[j] += x[i] * row[j]
		}
	}
}

// Dot returns the inner product of two vectors that fill whole lines.
func Dot(x, y []float64) float64 { return dot(x, y[:len(x)]) }

func dotGo(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

// Combine sets dst, which fills whole lines and may be x or y, to a·x + b·y.
func Combine(dst []float64, a float64, x []float64, b float64, y []float64) {
	combine(dst, a, x[:len(dst)], b, y[:len(dst)])
}

// Scale sets dst, which fills whole lines and may be x, to a·x.
func Scale(dst []float64, a float64, x []float64) { Combine(dst, a, x, 0, x) }

func combineGo(dst []float64, a float64, x []float64, b float64, y []float64) {
	for i := range dst {
		dst[i] = a*x[i] + b*y[i]
	}
}
