//go:build !amd64 || noasm

package transfer

func mix(dst, src []float64, m *Matrix, to, from *Streams, holes int) {
	mixGo(dst, src, m, to, from, holes)
}

func correlate(sums *Matrix, left, right []float64, to, from *Streams, holes int) {
	correlateGo(sums, left, right, to, from, holes)
}

func exchange(dst, src []float64, streams *Streams, holes int) { exchangeGo(dst, src, streams, holes) }
