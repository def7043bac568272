package train

import "qdd.dev/qdd/internal/gemm"

// Noise is the uniform noise that is added to every entry of a multi-hot vector,
// where 0 ≤ Lower ≤ Upper ≤ 1 and Lower < 1. The sum is capped at 1, so while
// Upper is below 1 the vector still decodes to its circuit.
//
// A network reads the noisy vector shifted and scaled, so that on average a cold
// place is 0 and a hot one 1. The vector without noise is then the mean of those
// that the network was trained on, whatever the bounds.
type Noise struct {
	Lower float32 `json:"lower"`
	Upper float32 `json:"upper"`
	// Uncapped lets entries exceed 1, as in the paper's worked example.
	Uncapped bool `json:"uncapped,omitempty"`
}

// cold returns the mean of a noisy zero.
func (n Noise) cold() float32 { return (n.Lower + n.Upper) / 2 }

// gap returns how far the mean of a noisy one is above that.
func (n Noise) gap() float32 {
	if n.Uncapped {
		return 1
	}
	return 1 - n.cold()
}

// scaled returns an entry of a noisy vector as the network reads it.
func (n Noise) scaled(entry float32) float32 { return (entry - n.cold()) / n.gap() }

// bounds returns the range of the entries, as the network reads them.
func (n Noise) bounds() (lower, upper float32) {
	if n.Uncapped {
		return n.scaled(0), n.scaled(1 + n.Upper)
	}
	return n.scaled(0), 1
}

// varies reports whether the network reads anything but zeros and ones.
func (n Noise) varies() bool { return n.Upper > n.Lower }

// encode sets one row of a batch to a noisy vector, as the network reads it.
func (n Noise) encode(batch *gemm.Matrix, row int, hot []int32, seed uint64) {
	batch.FillUniform(row, n.scaled(n.Upper), seed)
	vector := batch.Row(row)
	for _, place := range hot {
		if n.Uncapped {
			vector[place]++
		} else {
			vector[place] = 1
		}
	}
}
