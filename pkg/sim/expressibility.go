package sim

import (
	"math"
	"math/rand/v2"
	"slices"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/qcirc"
)

// The sampling of Sim, Johnson and Aspuru-Guzik (2019).
const (
	// DefaultPairs is the number of pairs of states that they draw.
	DefaultPairs = 5000
	fidelityBins = 75
)

// Expressibility says how evenly the states of a circuit cover all states.
type Expressibility struct {
	// KL is the Kullback–Leibler divergence of the histogram of fidelities between
	// pairs of its states from that of Haar-random states. Lower is more expressive.
	KL float64
}

// NegLogKL returns −ln KL, which grows with expressibility.
func (e Expressibility) NegLogKL() float64 { return -math.Log(e.KL) }

// MeasureExpressibility draws pairs of states from a circuit on this many qubits.
// Each rotation that is not frozen gets a uniform angle in [0, 2π).
func MeasureExpressibility(c qcirc.Circuit, qubits, pairs int, rng *rand.Rand) Expressibility {
	s := newSampler(c, qubits, rng)
	var counts [fidelityBins]int
	var other []float64
	for range pairs {
		s.draw()
		other, s.psi = s.psi, other
		s.draw()
		re, im := s.parts(s.psi)
		otherRe, otherIm := s.parts(other)
		x, y := kernel.Dot(s.psi, other), 0.0
		if im != nil {
			y = kernel.Dot(re, otherIm) - kernel.Dot(im, otherRe)
		}
		counts[min(int((x*x+y*y)*fidelityBins), fidelityBins-1)]++
	}
	var kl float64
	for bin, count := range counts {
		if count > 0 {
			share := float64(count) / float64(pairs)
			kl += share * (math.Log(share) - logHaarShare(bin, qubits))
		}
	}
	return Expressibility{kl}
}

// logHaarShare returns the log of the chance that two Haar-random states have a
// fidelity in a bin. The chance of one above F is (1−F)^(2^qubits − 1).
func logHaarShare(bin, qubits int) float64 {
	logAbove := func(edge int) float64 { return (math.Ldexp(1, qubits) - 1) * math.Log1p(-float64(edge)/fidelityBins) }
	return logAbove(bin) + math.Log(-math.Expm1(logAbove(bin+1)-logAbove(bin)))
}

// MeasureEntanglement returns the mean Meyer–Wallach entanglement of states drawn
// as MeasureExpressibility draws them: 0 for product states, and 1 where every
// qubit alone is fully mixed. Freeze the rotations to measure a single state.
func MeasureEntanglement(c qcirc.Circuit, qubits, samples int, rng *rand.Rand) float64 {
	s := newSampler(c, qubits, rng)
	var sum float64
	for range samples {
		s.draw()
		re, im := s.parts(s.psi)
		for q := range qubits {
			sum += impurity(re, im, 1<<q)
		}
	}
	return sum / float64(samples*qubits)
}

// impurity returns 2(1 − tr ρ²) = 4 det ρ for the qubit of one index bit.
func impurity(re, im []float64, bit int) float64 {
	var zero, x, y float64
	for i := 0; i < len(re); i = (i + bit + 1) &^ bit {
		zero += re[i] * re[i]
		x += re[i] * re[i+bit]
		if im != nil {
			zero += im[i] * im[i]
			x += im[i] * im[i+bit]
			y += re[i]*im[i+bit] - im[i]*re[i+bit]
		}
	}
	return max(0, 4*(zero*(1-zero)-x*x-y*y))
}

// sampler draws states from a circuit.
type sampler struct {
	*state
	circuit qcirc.Circuit
	rng     *rand.Rand
}

func newSampler(c qcirc.Circuit, qubits int, rng *rand.Rand) sampler {
	return sampler{newState(newRegister(qubits), 1), slices.Clone(c), rng}
}

func (s sampler) draw() {
	for i := range s.circuit {
		if g := &s.circuit[i]; g.IsParameter() {
			g.Angle = 2 * math.Pi * s.rng.Float64()
		}
	}
	s.loadWhole(s.circuit)
	s.forward()
}

// parts splits a whole vector into real and imaginary parts, nil if it has none.
func (r register) parts(v []float64) (re, im []float64) {
	if uint64(len(v)) == r.imaginary {
		return v, nil
	}
	return v[:r.imaginary], v[r.imaginary:]
}
