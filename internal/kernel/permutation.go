// Package kernel holds the simulator's inner loops, each in plain Go and in
// generated AVX2 and AVX-512 assembly.
//
// The kernels know nothing of qubits or complex numbers. They work on real
// vectors whose length is a power of two and at least Block, and every matrix
// is built of signed permutations.
package kernel

import "math/bits"

const (
	// Line is the number of entries in a cache line, which kernels treat as a unit.
	Line = 8
	// Block is the length of the shortest vector.
	Block = 32
	// One is a bit that counts as set in every index. In a mask it inverts the parity.
	One uint64 = 1 << 63
)

// Permutation is the signed permutation matrix P with
//
//	(Pv)[i] = ±v[i^Flip]
//
// where the sign is minus if i|One has an odd number of the bits of Sign.
type Permutation struct {
	Flip, Sign uint64
}

// Times returns the matrix product pq.
func (p Permutation) Times(q Permutation) Permutation {
	return Permutation{p.Flip ^ q.Flip, p.Sign ^ q.Sign ^ Parity(p.Flip&q.Sign)*One}
}

// Negated returns −p.
func (p Permutation) Negated() Permutation { return Permutation{p.Flip, p.Sign ^ One} }

// Commutes reports whether pq = qp. Otherwise pq = −qp.
func (p Permutation) Commutes(q Permutation) bool {
	return Parity(p.Flip&q.Sign^q.Flip&p.Sign) == 0
}

// Parity returns 1 if an odd number of bits are set, and otherwise 0.
func Parity(mask uint64) uint64 { return uint64(bits.OnesCount64(mask) & 1) }

// Extract returns the bits of value that mask selects, packed towards bit 0.
func Extract(value, mask uint64) (packed uint64) {
	for value &= mask; value != 0; value &= value - 1 {
		packed |= 1 << bits.OnesCount64(mask&(value&-value-1))
	}
	return packed
}

// signOf returns −1 if an odd number of bits are set, and otherwise 1.
func signOf(mask uint64) float64 { return plusMinus[Parity(mask)] }

var plusMinus = [2]float64{1, -1}

// signs[mask][i] is signOf(mask&i).
var signs = func() (table [Block][Block]float64) {
	for mask := range uint64(Block) {
		for i := range uint64(Block) {
			table[mask][i] = signOf(mask & i)
		}
	}
	return table
}()
