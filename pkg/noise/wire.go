package noise

import (
	"math"
	"slices"

	"qdd.dev/qdd/internal/transfer"
	"qdd.dev/qdd/pkg/device"
	"qdd.dev/qdd/pkg/qcirc"
)

// A digit of the state's index names one qubit's Pauli operator: 0 the identity,
// and then X, Y and Z with the numbers of their qcirc.Axis.

// damping takes each component v of a Bloch vector to scale·v + shift.
type damping struct {
	scale, shift [3]float64
}

var noDamping = damping{scale: [3]float64{1, 1, 1}}

// relaxation is depolarising that leaves a share of the Bloch vector, then a decay.
func relaxation(d device.Decay, survival float64) damping {
	across := survival * d.Transverse
	return damping{[3]float64{across, across, survival * d.Longitudinal}, [3]float64{2: 1 - d.Longitudinal}}
}

// misreading is what wrong bits do to the mean of ±1, in whichever basis it is read.
func misreading(misread [2]float64) damping {
	scale, shift := 1-misread[0]-misread[1], misread[1]-misread[0]
	return damping{[3]float64{scale, scale, scale}, [3]float64{shift, shift, shift}}
}

// event is a turn about an axis, unless that is NoAxis, and then a damping.
type event struct {
	axis qcirc.Axis
	// Unless share is zero, the angle is that share of the one of rotation number slot.
	share float64
	slot  int
	damping

	sin, cos float64
	// turned is the wire's matrix just after the turn.
	turned transfer.Matrix
}

// wire is all that befalls a qubit from one of its CNOTs to the next, or from the
// start, or to the end.
type wire struct {
	events []event
	// first is set if the qubit starts here, in |0⟩.
	first bool
	// matrix is the wire's Pauli transfer matrix, and slope the energy's derivative by it.
	matrix, slope transfer.Matrix
}

// plane returns the components that a turn about an axis mixes, from a towards b.
func plane(axis qcirc.Axis) (a, b int) { return int(axis)%3 + 1, (int(axis)+1)%3 + 1 }

func rotate(m *transfer.Matrix, axis qcirc.Axis, sin, cos float64) {
	a, b := plane(axis)
	for c := range m[a] {
		m[a][c], m[b][c] = cos*m[a][c]-sin*m[b][c], sin*m[a][c]+cos*m[b][c]
	}
}

func (d *damping) shrink(m *transfer.Matrix) {
	for k, scale := range d.scale {
		row := &m[k+1]
		row[0], row[1], row[2], row[3] = scale*row[0], scale*row[1], scale*row[2], scale*row[3]
	}
}

// multiply sets the wire's matrix for these angles of the circuit's rotations.
func (w *wire) multiply(angles []float64) {
	m := &w.matrix
	*m = transfer.Matrix{{0: 1}, {1: 1}, {2: 1}, {3: 1}}
	if w.first {
		m[qcirc.AxisZ][0] = 1
	}
	for i := range w.events {
		e := &w.events[i]
		if e.axis != qcirc.NoAxis {
			if e.share != 0 {
				e.sin, e.cos = math.Sincos(e.share * angles[e.slot])
			}
			rotate(m, e.axis, e.sin, e.cos)
			e.turned = *m
		}
		e.shrink(m)
		for k, shift := range e.shift {
			m[k+1][0] += shift
		}
	}
}

// differentiate takes the slope back through the events, and uses it up.
func (w *wire) differentiate(gradient []float64) {
	slope := &w.slope
	for i := range slices.Backward(w.events) {
		e := &w.events[i]
		if e.shrink(slope); e.axis == qcirc.NoAxis {
			continue
		}
		if e.share != 0 {
			a, b := plane(e.axis)
			for c := range slope[a] {
				gradient[e.slot] += e.share * (slope[b][c]*e.turned[a][c] - slope[a][c]*e.turned[b][c])
			}
		}
		rotate(slope, e.axis, -e.sin, e.cos)
	}
}
