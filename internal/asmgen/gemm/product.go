package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build" //nolint:revive,staticcheck // avo is written to be dot-imported
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tile generates c = max(start + a·b, floor) for a few rows and columns, whose
// sums stay in registers.
func (w width) tile(rows, columns int) {
	begin(fmt.Sprintf("tile%dx%d%s", rows, columns, w.suffix),
		"func(c, start, a, b *float32, cRow, startRow, aRow, aColumn, bRow, depth int, floor float32)")
	sums := make([][]reg.VecVirtual, rows)
	start, startRow := argument("start"), step("startRow")
	for i := range sums {
		for j := range columns / w.lanes {
			sums[i] = append(sums[i], w.load(w.at(start, j)))
		}
		ADDQ(startRow, start)
	}

	w.accumulate(sums)

	c, cRow, floor := argument("c"), step("cRow"), w.broadcast("floor")
	for _, row := range sums {
		for j, sum := range row {
			// In this order of operands a NaN survives, so divergence shows.
			VMAXPS(sum, floor, sum)
			VMOVUPS(sum, w.at(c, j))
		}
		ADDQ(cRow, c)
	}
	end()
}

func (w width) accumulate(sums [][]reg.VecVirtual) {
	a, aRow, aColumn := argument("a"), step("aRow"), step("aColumn")
	b, bRow := argument("b"), step("bRow")
	// An address scales its index by 1 or 2 but not by 3, so each three rows of a get a pointer.
	bases := []reg.Register{a}
	if len(sums) > 3 {
		bases = append(bases, GP64())
		LEAQ(operand.Mem{Base: a, Index: aRow, Scale: 2}, bases[1])
		ADDQ(aRow, bases[1])
	}
	repeat(argument("depth"), func() {
		factors := make([]operand.Op, len(sums[0]))
		for j := range factors {
			factors[j] = w.at(b, j)
			if len(sums) > 1 {
				factors[j] = w.load(w.at(b, j))
			}
		}
		for i, row := range sums {
			entry := operand.Mem{Base: bases[i/3]}
			if i%3 > 0 {
				entry = entry.Idx(aRow, uint8(i%3))
			}
			scale := w.vector()
			VBROADCASTSS(entry, scale)
			for j, sum := range row {
				VFMADD231PS(factors[j], scale, sum)
			}
		}
		for _, base := range bases {
			ADDQ(aColumn, base)
		}
		ADDQ(bRow, b)
	})
}

// sumRows generates c = max(start + the picked rows of b, floor) for a few columns.
func (w width) sumRows(columns int) {
	begin(fmt.Sprintf("sumRows%d%s", columns, w.suffix),
		"func(c, start, b *float32, bRow int, picks *int32, count int, floor float32)")
	sums := make([]reg.VecVirtual, columns/w.lanes)
	start := argument("start")
	for j := range sums {
		sums[j] = w.load(w.at(start, j))
	}
	b, bRow, picks, count := argument("b"), step("bRow"), argument("picks"), argument("count")
	TESTQ(count, count)
	JZ(operand.LabelRef("done"))
	repeat(count, func() {
		row := GP64()
		MOVLQSX(operand.Mem{Base: picks}, row)
		IMULQ(bRow, row)
		ADDQ(b, row)
		for j, sum := range sums {
			VADDPS(w.at(row, j), sum, sum)
		}
		ADDQ(operand.Imm(4), picks)
	})
	Label("done")
	c, floor := argument("c"), w.broadcast("floor")
	for j, sum := range sums {
		VMAXPS(sum, floor, sum)
		VMOVUPS(sum, w.at(c, j))
	}
	end()
}

// transpose generates the transposition of a row of 8×8 blocks. It is bound by
// memory, so the AVX-512 path uses it too.
func transpose() {
	begin("transposeAVX2", "func(to, from *float32, toRow, fromRow, blocks int)")
	to, from, toRow, fromRow := argument("to"), argument("from"), step("toRow"), step("fromRow")
	repeat(argument("blocks"), func() {
		var v [8]reg.VecVirtual
		row := GP64()
		MOVQ(from, row)
		for i := range v {
			v[i] = YMM()
			VMOVUPS(operand.Mem{Base: row}, v[i])
			ADDQ(fromRow, row)
		}
		// Interleaving rows two apart, then neighbours, transposes each 4×4 quarter.
		for _, gap := range []int{2, 1} {
			for i := range v {
				if i&gap == 0 {
					low, high := YMM(), YMM()
					VUNPCKLPS(v[i+gap], v[i], low)
					VUNPCKHPS(v[i+gap], v[i], high)
					v[i], v[i+gap] = low, high
				}
			}
		}
		for _, halves := range []uint64{0x20, 0x31} {
			for i := range 4 {
				column := YMM()
				VPERM2F128(operand.U8(halves), v[i+4], v[i], column)
				VMOVUPS(column, operand.Mem{Base: to})
				ADDQ(toRow, to)
			}
		}
		ADDQ(operand.Imm(32), from)
	})
	end()
}
