//go:build !noasm

package kernel

import "qdd.dev/qdd/internal/isa"

//go:generate go run -C ../asmgen ./state -out ../kernel/kernels_amd64.s -stubs ../kernel/kernels_amd64.go -pkg kernel

func forward(s *Sweep, psi []float64, base uint64) {
	switch isa.Current() {
	case isa.AVX512:
		forwardAVX512(s.Rotations, s.Cos, s.Sin, psi, base)
	case isa.AVX2:
		forwardAVX2(s.Rotations, s.Cos, s.Sin, psi, base)
	default:
		forwardGo(s, psi, base)
	}
}

func backward(s *Sweep, psi []float64, base uint64, lambda, slopes []float64) {
	switch isa.Current() {
	case isa.AVX512:
		backwardAVX512(s.Rotations, s.Cos, s.Sin, psi, base, lambda, slopes)
	case isa.AVX2:
		backwardAVX2(s.Rotations, s.Cos, s.Sin, psi, base, lambda, slopes)
	default:
		backwardGo(s, psi, base, lambda, slopes)
	}
}

func measure(s *Sweep, psi []float64, base uint64, lambda, slopes []float64) {
	switch isa.Current() {
	case isa.AVX512:
		measureAVX512(s.Rotations, nil, nil, psi, base, lambda, slopes)
	case isa.AVX2:
		measureAVX2(s.Rotations, nil, nil, psi, base, lambda, slopes)
	default:
		measureGo(s, psi, base, lambda, slopes)
	}
}

func apply(o *Operator, dst, src []float64, from uint64) float64 {
	switch isa.Current() {
	case isa.AVX512:
		return applyAVX512(o.pieces, o.choices, o.rows, dst, src, from)
	case isa.AVX2:
		return applyAVX2(o.pieces, o.choices, o.rows, dst, src, from)
	default:
		return applyGo(o, dst, src, from)
	}
}

func sinCos(sin, cos, angles []float64) {
	switch isa.Current() {
	case isa.AVX512:
		sinCosAVX512(sin, cos, angles)
	case isa.AVX2:
		sinCosAVX2(sin, cos, angles)
	default:
		sinCosGo(sin, cos, angles)
	}
}

func gather(tile, v []float64, base uint64, starts []uint64) {
	switch isa.Current() {
	case isa.AVX512:
		gatherAVX512(tile, v, base, starts)
	case isa.AVX2:
		gatherAVX2(tile, v, base, starts)
	default:
		gatherGo(tile, v, base, starts)
	}
}

func scatter(tile, v []float64, base uint64, starts []uint64) {
	switch isa.Current() {
	case isa.AVX512:
		scatterAVX512(tile, v, base, starts)
	case isa.AVX2:
		scatterAVX2(tile, v, base, starts)
	default:
		scatterGo(tile, v, base, starts)
	}
}

func updateAndMultiply(matrix, a, b, x, product []float64) {
	switch isa.Current() {
	case isa.AVX512:
		updateAndMultiplyAVX512(matrix, a, b, x, product)
	case isa.AVX2:
		updateAndMultiplyAVX2(matrix, a, b, x, product)
	default:
		updateAndMultiplyGo(matrix, a, b, x, product)
	}
}

func dot(x, y []float64) float64 {
	switch isa.Current() {
	case isa.AVX512:
		return dotAVX512(x, y)
	case isa.AVX2:
		return dotAVX2(x, y)
	default:
		return dotGo(x, y)
	}
}

func combine(dst []float64, a float64, x []float64, b float64, y []float64) {
	switch isa.Current() {
	case isa.AVX512:
		combineAVX512(dst, a, x, b, y)
	case isa.AVX2:
		combineAVX2(dst, a, x, b, y)
	default:
		combineGo(dst, a, x, b, y)
	}
}
