package search

import (
	"math/bits"
	"math/rand/v2"
	"sort"
)

// accumulate turns weights into their running sum.
func accumulate(weights []float64) {
	for i := 1; i < len(weights); i++ {
		weights[i] += weights[i-1]
	}
}

// drawIndex draws an index by the running sum of the weights.
func drawIndex(sums []float64, rng *rand.Rand) int {
	return min(sort.SearchFloat64s(sums, rng.Float64()*sums[len(sums)-1]), len(sums)-1)
}

// drawBit returns the place of one of a mask's ones, of which there must be some.
func drawBit(mask uint64, rng *rand.Rand) int {
	for range rng.IntN(bits.OnesCount64(mask)) {
		mask &= mask - 1
	}
	return bits.TrailingZeros64(mask)
}

func drawOne[T any](items []T, rng *rand.Rand) T { return items[rng.IntN(len(items))] }
