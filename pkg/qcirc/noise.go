package qcirc

import "math/rand/v2"

// Noise is the uniform noise added to every entry of an encoded circuit. The
// zero Noise adds nothing.
type Noise struct {
	Lower, Upper float32
	// Uncapped lets entries exceed 1, as in the paper's worked example.
	Uncapped bool
}

// Add adds fresh noise to a vector. While Upper is below 1, the vector still
// decodes to the same gates.
func (n Noise) Add(vector []float32, rng *rand.Rand) {
	for i := range vector {
		vector[i] += n.Lower + (n.Upper-n.Lower)*rng.Float32()
		if !n.Uncapped {
			vector[i] = min(vector[i], 1)
		}
	}
}
