//go:build !noasm

package transfer

import "qdd.dev/qdd/internal/isa"

func mix(dst, src []float64, m *Matrix, to, from *Streams, holes int) {
	if isa.Current() == isa.Go {
		mixGo(dst, src, m, to, from, holes)
	} else {
		mixAVX2(dst, src, (*[4][4]float64)(m), (*[4]int)(to), (*[4]int)(from), holes)
	}
}

func correlate(sums *Matrix, left, right []float64, to, from *Streams, holes int) {
	if isa.Current() == isa.Go {
		correlateGo(sums, left, right, to, from, holes)
	} else {
		correlateAVX2(left, right, (*[4][4]float64)(sums), (*[4]int)(to), (*[4]int)(from), holes)
	}
}

func exchange(dst, src []float64, streams *Streams, holes int) {
	if isa.Current() == isa.Go {
		exchangeGo(dst, src, streams, holes)
	} else {
		exchangeAVX2(dst, src, (*[4]int)(streams), holes)
	}
}
