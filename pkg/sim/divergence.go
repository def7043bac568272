package sim

import (
	"math"
	"math/rand/v2"
	"slices"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/qcirc"
)

// divergenceStates is the number of states whose every pair a Divergence counts.
// Haar-random states then score about 74/(256·255), or 0.001.
const divergenceStates = 256

// Divergence is expressibility as an Objective: the Kullback–Leibler divergence
// of the fidelities between an ansatz's states from those between Haar-random
// states. Lower is more expressive.
//
// Unlike in MeasureExpressibility, each bin holds an equal share of the Haar
// fidelities. Equal widths would put nearly all fidelities of many qubits, even of
// product states, into the first bin.
//
// Each rotation that is not frozen takes uniform angles in [0, 2π), which the seed
// and its place on its qubit decide. So the value depends on the structure alone,
// the gradient is zero, and an edit leaves the other qubits' angles as they were.
type Divergence struct {
	register
	seed int64
}

// NewDivergence returns the divergence of circuits on this many qubits.
func NewDivergence(qubits int, seed int64) *Divergence { return &Divergence{newRegister(qubits), seed} }

// IgnoresAngles tells a search that no rotation is idle, whatever its angle.
func (*Divergence) IgnoresAngles() {}

// NewEvaluator implements Objective.
func (d *Divergence) NewEvaluator() Evaluator {
	return &divergenceEvaluator{seed: d.seed, state: newState(d.register, 1), angles: make([][][]float64, d.qubits)}
}

// EvaluatorBytes implements Objective.
func (d *Divergence) EvaluatorBytes() int64 { return (divergenceStates + 1) * StateBytes(d.qubits) / 2 }

// WithThreads implements Objective. It uses one.
func (d *Divergence) WithThreads(int) Objective { return d }

type divergenceEvaluator struct {
	seed  int64
	state *state
	// angles is indexed by qubit, by the rotation's place on it, and by state.
	angles [][][]float64
	// circuit is the one measured last, and value what it gave, once there are states.
	circuit qcirc.Circuit
	value   float64
	states  [divergenceStates][]float64
}

func (e *divergenceEvaluator) Evaluate(c qcirc.Circuit, gradient []float64) float64 {
	clear(gradient)
	same := slices.EqualFunc(e.circuit, c, func(a, b qcirc.Gate) bool { return a == b || a.IsParameter() && a.At(0) == b.At(0) })
	if !same || e.states[0] == nil {
		e.circuit = append(e.circuit[:0], c...)
		e.drawStates()
		e.value = e.measure()
	}
	return e.value
}

func (e *divergenceEvaluator) drawStates() {
	angles, places := make([][]float64, len(e.circuit)), make([]int, len(e.angles))
	for i, g := range e.circuit {
		if q := g.Target; g.IsParameter() {
			if places[q] == len(e.angles[q]) {
				e.angles[q] = append(e.angles[q], uniformAngles(qcirc.Stream(e.seed, int(q), places[q])))
			}
			angles[i] = e.angles[q][places[q]]
			places[q]++
		}
	}
	for k := range e.states {
		for i := range angles {
			if angles[i] != nil {
				e.circuit[i].Angle = angles[i][k]
			}
		}
		e.state.psi = e.states[k]
		e.state.loadWhole(e.circuit)
		e.state.forward()
		e.states[k] = e.state.psi
	}
}

func uniformAngles(rng *rand.Rand) []float64 {
	angles := make([]float64, divergenceStates)
	for i := range angles {
		angles[i] = 2 * math.Pi * rng.Float64()
	}
	return angles
}

func (e *divergenceEvaluator) measure() (kl float64) {
	var counts [fidelityBins]int
	for k, a := range e.states {
		re, im := e.state.parts(a)
		for _, b := range e.states[:k] {
			x, y := kernel.Dot(a, b), 0.0
			if otherRe, otherIm := e.state.parts(b); im != nil {
				y = kernel.Dot(re, otherIm) - kernel.Dot(im, otherRe)
			}
			counts[min(int(haarAbove(x*x+y*y, e.state.qubits)*fidelityBins), fidelityBins-1)]++
		}
	}
	for _, count := range counts {
		if share := float64(count) / (divergenceStates * (divergenceStates - 1) / 2); count > 0 {
			kl += share * math.Log(share*fidelityBins)
		}
	}
	return kl
}

// haarAbove returns the chance that two Haar-random states have a higher fidelity:
// (1−F)^(2^qubits − 1).
func haarAbove(fidelity float64, qubits int) float64 {
	chance, power := 1.0, max(0, 1-fidelity)
	for range qubits {
		chance, power = chance*power, power*power
	}
	return chance
}
