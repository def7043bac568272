package qcirc

import "math/rand/v2"

// Stream returns the random stream that a seed and a path of indices name, such
// as (seed, circuit) or (seed, island, round). Giving each piece of work its own
// stream makes results independent of how the work is shared out.
func Stream(seed int64, path ...int) *rand.Rand {
	state := mix(uint64(seed))
	for _, index := range path {
		state = mix(state + uint64(index))
	}
	return rand.New(rand.NewPCG(state, mix(state)))
}

// mix is one step of SplitMix64, a bijection that spreads every bit of x.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
