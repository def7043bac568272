package gemm

import (
	"math"
	"unsafe"
)

// kernelSet is one path's kernels. Each does what its plain namesake below does.
// Lengths are positive multiples of a line, and steps count floats.
type kernelSet struct {
	// tiles and rowSums come largest first, and end with one row of one line.
	tiles     []tileGroup
	rowSums   []rowSum
	transpose func(to, from *Matrix)
	gate      func(to, from, open *float32, n int)
	uniform   func(to *float32, n int, lanes *[line]uint32, first, step uint32, scale float32)
	adam      func(x, mean, square, gradient *float32, n int,
		beta1, gain1, beta2, gain2, rate, epsilon, keep, lower, upper, tiny float32)
}

type tileGroup struct {
	rows   int
	widths []tile
}

type tile struct {
	columns int
	run     func(c, start, a, b *float32, cRow, startRow, aRow, aColumn, bRow, depth int, floor float32)
}

type rowSum struct {
	columns int
	run     func(c, start, b *float32, bRow int, picks *int32, count int, floor float32)
}

var plain = kernelSet{
	tiles:     []tileGroup{{1, []tile{{block, tileGo}}}},
	rowSums:   []rowSum{{line, sumRowsGo}},
	transpose: transposeGo,
	gate:      gateGo,
	uniform:   uniformGo,
	adam:      adamGo,
}

// tileGo computes eight entries of one row, in variables so that they stay in registers.
func tileGo(c, start, a, b *float32, _, _, _, aColumn, bRow, depth int, floor float32) {
	left, right := unsafe.Slice(a, (depth-1)*aColumn+1), unsafe.Slice(b, (depth-1)*bRow+block)
	s := unsafe.Slice(start, block)
	s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
	for k := range depth {
		x, r := left[k*aColumn], (*[block]float32)(right[k*bRow:])
		s0, s1, s2, s3 = s0+x*r[0], s1+x*r[1], s2+x*r[2], s3+x*r[3]
		s4, s5, s6, s7 = s4+x*r[4], s5+x*r[5], s6+x*r[6], s7+x*r[7]
	}
	for j, sum := range [block]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
		unsafe.Slice(c, block)[j] = max(sum, floor)
	}
}

func sumRowsGo(c, start, b *float32, bRow int, picks *int32, count int, floor float32) {
	sums := [line]float32(unsafe.Slice(start, line))
	for _, pick := range unsafe.Slice(picks, count) {
		first := int(pick) * bRow
		for j, x := range unsafe.Slice(b, first+line)[first:][:line] {
			sums[j] += x
		}
	}
	for j, sum := range sums {
		unsafe.Slice(c, line)[j] = max(sum, floor)
	}
}

func transposeGo(to, from *Matrix) {
	for i := range from.Rows {
		for j, x := range from.Row(i) {
			to.data[j*to.stride+i] = x
		}
	}
}

func gateGo(to, from, open *float32, n int) {
	out, in := unsafe.Slice(to, n), unsafe.Slice(from, n)
	for i, x := range unsafe.Slice(open, n) {
		if x > 0 {
			out[i] = in[i]
		} else {
			out[i] = 0
		}
	}
}

// uniformGo hashes a counter with the multiplications of MurmurHash3's finaliser.
// Its last shift is left out: that mixes only the low bits, which a float drops.
func uniformGo(to *float32, n int, _ *[line]uint32, first, step uint32, scale float32) {
	out := unsafe.Slice(to, n)
	for i := range out {
		x := first + uint32(i)*step
		x = (x ^ x>>16) * 0x85ebca6b
		x = (x ^ x>>13) * 0xc2b2ae35
		out[i] = float32(int32(x)) * scale
	}
}

func adamGo(x, mean, square, gradient *float32, n int,
	beta1, gain1, beta2, gain2, rate, epsilon, keep, lower, upper, tiny float32,
) {
	xs, m, v := unsafe.Slice(x, n), unsafe.Slice(mean, n), unsafe.Slice(square, n)
	for i, g := range unsafe.Slice(gradient, n) {
		m[i] = beta1*m[i] + gain1*g + tiny - tiny
		v[i] = max(beta2*v[i]+gain2*(g*g), tiny)
		next := keep*xs[i] - rate*(m[i]/(float32(math.Sqrt(float64(v[i])))+epsilon)) + tiny - tiny
		xs[i] = min(max(next, lower), upper)
	}
}
