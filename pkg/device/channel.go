package device

import "math"

// Decay is what time does to a qubit's Bloch vector: x and y shrink by the factor
// Transverse, and the distance of z from 1, the state |0⟩, by Longitudinal.
type Decay struct {
	Transverse, Longitudinal float64
}

// Decay returns the relaxation over a time in nanoseconds. Physics keeps T2
// within twice T1, so a longer one is a measuring error, and is cut to that.
func (q Qubit) Decay(nanoseconds float64) Decay {
	fall := func(lifetime float64) float64 {
		if lifetime == 0 {
			return 1
		}
		return math.Exp(-nanoseconds / (1000 * lifetime))
	}
	return Decay{Transverse: min(fall(q.T2), fall(2*q.T1)), Longitudinal: fall(q.T1)}
}

// Depolarizing returns the p of the channel ρ → (1−p)ρ + p·I/2ⁿ on a gate's
// qubits which, with their decays during the gate, makes up the gate's error. It
// is zero if the decays alone do. Qiskit Aer builds its device models this way.
func Depolarizing(gateError float64, decays ...Decay) float64 {
	// A channel's fidelity follows from the trace of its Pauli transfer matrix.
	dimension, trace := 1.0, 1.0
	for _, d := range decays {
		dimension, trace = 2*dimension, trace*(1+2*d.Transverse+d.Longitudinal)
	}
	entries := dimension * dimension
	wanted := entries - min(gateError*dimension*(dimension+1), entries)
	switch {
	case wanted >= trace:
		return 0
	case trace == 1:
		return 1
	}
	return min((trace-wanted)/(trace-1), entries/(entries-1))
}
