package sim

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
)

// ProductState is a state without entanglement: on qubit q, RY(Theta[q]) and then
// RZ(Phi[q]). Theta is in [0, π] and Phi in (−π, π], and zero at the poles.
type ProductState struct {
	Energy     float64
	Theta, Phi []float64
}

// Circuit returns the gates that prepare the state: an RY on every qubit, and an
// RZ on those whose amplitudes are not real.
func (s ProductState) Circuit() qcirc.Circuit {
	var c qcirc.Circuit
	for q, theta := range s.Theta {
		switch phi := s.Phi[q]; phi {
		case 0:
			c = append(c, qcirc.RY.On(q).At(theta))
		case math.Pi:
			c = append(c, qcirc.RY.On(q).At(-theta))
		default:
			c = append(c, qcirc.RY.On(q).At(theta), qcirc.RZ.On(q).At(phi))
		}
	}
	return c
}

// meanFieldStarts is the number of random starts among real states, and again among all.
const meanFieldStarts = 24

// MeanField returns the product state of lowest energy that descents from the
// best basis state and from a fixed set of others find. Of states that are equally
// good it prefers a basis state, then one with real amplitudes. It needs no state
// vector, so any number of qubits will do.
func MeanField(h *pauli.Sum) ProductState {
	n := h.Qubits
	f := newProductEnergy(h)
	d := descent{function: f, tolerance: 1e-11 * f.norm, maxIterations: 200 + 100*n}

	margin := 1e-12 * f.norm
	x, basis := make([]float64, 2*n), bestBasisState(h, margin)
	for q := range n {
		x[q] = math.Pi * float64(basis>>q&1)
	}
	d.moveTo(x)
	best, lowest := slices.Clone(x), d.here.value
	try := func(start []float64) {
		d.moveTo(start)
		d.descend(context.Background(), nil, nil)
		if d.here.value < lowest-margin {
			best, lowest = slices.Clone(d.here.x[:2*n]), d.here.value
		}
	}
	basisAngles, rng := slices.Clone(x), qcirc.Stream(0)
	for _, f.real = range []bool{true, false} {
		for start := range meanFieldStarts {
			for q := range n {
				x[q], x[n+q] = qcirc.RandomAngle(rng), 0
				if !f.real {
					x[n+q] = qcirc.RandomAngle(rng)
				}
				switch start % 4 {
				case 0: // near the basis state
					x[q] = basisAngles[q] + x[q]/8
				case 1: // all alike, as in a ferromagnet, with no domain wall to get stuck
					x[q], x[n+q] = x[0], x[n]
				}
			}
			try(x)
		}
	}
	return newProductState(f.constant+lowest, best[:n], best[n:])
}

func newProductState(energy float64, theta, phi []float64) ProductState {
	for q := range theta {
		if theta[q] = math.Remainder(theta[q], 2*math.Pi); theta[q] < 0 {
			theta[q], phi[q] = -theta[q], phi[q]+math.Pi
		}
		if phi[q] = math.Remainder(phi[q], 2*math.Pi); theta[q] == 0 || theta[q] == math.Pi {
			phi[q] = 0
		} else if phi[q] == -math.Pi {
			phi[q] = math.Pi
		}
	}
	return ProductState{energy, slices.Clip(theta), phi}
}

// productEnergy is the energy of a product state, less the Hamiltonian's
// constant, as a function of every theta and then every phi.
type productEnergy struct {
	qubits         int
	constant, norm float64
	// real holds the phis still.
	real  bool
	terms []productTerm
}

type productTerm struct {
	coefficient float64
	// factors holds 4q+1 for X on qubit q, 4q+2 for Z and 4q+3 for Y.
	factors []uint8
}

func newProductEnergy(h *pauli.Sum) *productEnergy {
	f := &productEnergy{qubits: h.Qubits}
	for _, t := range h.Terms {
		if t.X|t.Z == 0 {
			f.constant += t.Coefficient
			continue
		}
		var factors []uint8
		for rest := t.X | t.Z; rest != 0; rest &= rest - 1 {
			q := bits.TrailingZeros64(rest)
			factors = append(factors, uint8(4*q)|uint8(t.X>>q&1|t.Z>>q&1<<1))
		}
		f.terms = append(f.terms, productTerm{t.Coefficient, factors})
		f.norm += math.Abs(t.Coefficient)
	}
	return f
}

func (f *productEnergy) evaluate(angles, gradient []float64) (energy float64) {
	const x, z, y = 1, 2, 3
	// bloch has the expectation of each factor, and pull the derivative by it.
	var bloch, pull [4 * pauli.MaxQubits]float64
	var sinTheta, sinPhi, cosPhi, before [pauli.MaxQubits]float64
	for q := range f.qubits {
		sinTheta[q], bloch[4*q+z] = math.Sincos(angles[q])
		sinPhi[q], cosPhi[q] = math.Sincos(angles[f.qubits+q])
		bloch[4*q+x], bloch[4*q+y] = sinTheta[q]*cosPhi[q], sinTheta[q]*sinPhi[q]
	}
	for _, t := range f.terms {
		product := t.coefficient
		for i, factor := range t.factors {
			before[i] = product
			product *= bloch[factor]
		}
		energy += product
		after := 1.0
		for i, factor := range slices.Backward(t.factors) {
			pull[factor] += before[i] * after
			after *= bloch[factor]
		}
	}
	for q := range f.qubits {
		b, p := bloch[4*q:], pull[4*q:]
		gradient[q] = b[z]*(p[x]*cosPhi[q]+p[y]*sinPhi[q]) - p[z]*sinTheta[q]
		if gradient[f.qubits+q] = 0; !f.real {
			gradient[f.qubits+q] = p[y]*b[x] - p[x]*b[y]
		}
	}
	return energy
}
