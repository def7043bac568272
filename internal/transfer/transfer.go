// Package transfer holds the inner loops of the noisy simulator. They apply a 4×4
// matrix along one base-4 digit of a real vector's index, which is how a channel
// acts on one qubit of a density matrix that is written in Pauli strings.
//
// Digit 0 always fills the lanes of a 256-bit register, so no matrix acts on it,
// and the AVX2 code serves the AVX-512 path too.
package transfer

//go:generate go run -C ../asmgen ./transfer -out ../transfer/kernels_amd64.s -stubs ../transfer/kernels_amd64.go -pkg transfer

// lanes is the number of values of one digit.
const lanes = 4

// Matrix acts on one digit.
type Matrix [4][4]float64

// Streams are four offsets into a vector: the entries that a Matrix reads or
// writes together. They may differ only in the holes of a walk, which visits each
// index that has none of those bits set. Digit 0 is never a hole.
type Streams [4]int

// Mask returns the index bits of a digit.
func Mask(digit int) int { return 3 << (2 * digit) }

// Along returns the streams that differ in a digit, and are otherwise zero.
func Along(digit int) Streams {
	step := 1 << (2 * digit)
	return Streams{0, step, 2 * step, 3 * step}
}

// Transposed returns the transpose of m.
func (m *Matrix) Transposed() (t Matrix) {
	for i, row := range m {
		t[0][i], t[1][i], t[2][i], t[3][i] = row[0], row[1], row[2], row[3]
	}
	return t
}

// Mix sets dst[i+to[r]] to Σ m[r][c]·src[i+from[c]], for each i of the walk.
// The two vectors may be one if the streams are the same.
func Mix(dst, src []float64, m *Matrix, to, from *Streams, holes int) {
	mix(dst, src[:len(dst)], m, to, from, holes)
}

func mixGo(dst, src []float64, m *Matrix, to, from *Streams, holes int) {
	for i := 0; i < len(dst); i = next(i, holes) {
		a, b, c, d := at(src, i+from[0]), at(src, i+from[1]), at(src, i+from[2]), at(src, i+from[3])
		w, x, y, z := at(dst, i+to[0]), at(dst, i+to[1]), at(dst, i+to[2]), at(dst, i+to[3])
		for l := range lanes {
			a, b, c, d := a[l], b[l], c[l], d[l]
			w[l] = m[0][0]*a + m[0][1]*b + m[0][2]*c + m[0][3]*d
			x[l] = m[1][0]*a + m[1][1]*b + m[1][2]*c + m[1][3]*d
			y[l] = m[2][0]*a + m[2][1]*b + m[2][2]*c + m[2][3]*d
			z[l] = m[3][0]*a + m[3][1]*b + m[3][2]*c + m[3][3]*d
		}
	}
}

// Correlate sets sums[r][c] to the sum over the walk of left[i+to[r]]·right[i+from[c]]:
// the derivative of left·dst by the matrix of a Mix. It leaves row 0 alone, which
// is the same in every channel.
func Correlate(sums *Matrix, left, right []float64, to, from *Streams, holes int) {
	correlate(sums, left, right[:len(left)], to, from, holes)
}

func correlateGo(sums *Matrix, left, right []float64, to, from *Streams, holes int) {
	for r := 1; r < 4; r++ {
		var w, x, y, z float64
		for i := 0; i < len(left); i = next(i, holes) {
			a, b, c, d := at(right, i+from[0]), at(right, i+from[1]), at(right, i+from[2]), at(right, i+from[3])
			for l, v := range at(left, i+to[r]) {
				w, x, y, z = w+v*a[l], x+v*b[l], y+v*c[l], z+v*d[l]
			}
		}
		sums[r] = [4]float64{w, x, y, z}
	}
}

// Exchange copies src to dst, which may be the same, with digit 0 and another swapped.
func Exchange(dst, src []float64, digit int) {
	streams := Along(digit)
	exchange(dst, src[:len(dst)], &streams, Mask(digit))
}

func exchangeGo(dst, src []float64, streams *Streams, holes int) {
	for i := 0; i < len(dst); i = next(i, holes) {
		a, b, c, d := *at(src, i+streams[0]), *at(src, i+streams[1]), *at(src, i+streams[2]), *at(src, i+streams[3])
		for l, offset := range streams {
			*at(dst, i+offset) = [lanes]float64{a[l], b[l], c[l], d[l]}
		}
	}
}

func next(i, holes int) int { return (i | holes + lanes) &^ holes }

func at(v []float64, i int) *[lanes]float64 { return (*[lanes]float64)(v[i : i+lanes]) }
