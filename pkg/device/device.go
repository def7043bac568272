// Package device describes a noisy quantum processor: its qubits and edges, how
// they are read from Qiskit, which of them a problem uses, and how a circuit is
// written in their own gates. It simulates nothing.
//
// A gate's error is its average infidelity, the figure that vendors report. It
// includes the relaxation during the gate.
package device

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// MaxQubits is the most qubits that a device may have.
	MaxQubits = 4096
	// MaxEdges is the most edges that it may have.
	MaxEdges = 32768
	// MaxPlaced is the most qubits that one problem may use: a density matrix of
	// that many has a million entries.
	MaxPlaced = 10
	// maxTime, in either unit, keeps sums of durations finite.
	maxTime = 1e12
)

// The two-qubit gates that an edge may have, by their names in OpenQASM.
const (
	CX  = "cx"
	CZ  = "cz"
	ECR = "ecr"
)

var edgeGates = []string{CX, CZ, ECR}

// Device is a coupling map with its noise.
type Device struct {
	Qubits []Qubit `json:"qubits"`
	Edges  []Edge  `json:"edges,omitempty"`
}

// Qubit is the noise of one qubit. The zero value has none.
type Qubit struct {
	// T1 and T2 are in microseconds. Zero stands for a time without end.
	T1 float64 `json:"t1,omitempty"`
	T2 float64 `json:"t2,omitempty"`
	// Error and Duration, in nanoseconds, are those of a one-qubit gate. Turns
	// about Z have neither, since devices do them by shifting later pulses.
	Error    float64 `json:"error,omitempty"`
	Duration float64 `json:"duration,omitempty"`
	// Misread[b] is the chance that bit b is read as the other.
	Misread [2]float64 `json:"misread,omitzero"`
}

// Edge is a two-qubit gate that the device can do. It serves a CNOT in either
// direction, unless the other direction has a working Edge of its own.
type Edge struct {
	// Qubits has the control first.
	Qubits [2]int  `json:"qubits"`
	Gate   string  `json:"gate"`
	Error  float64 `json:"error,omitempty"`
	// Duration is in nanoseconds.
	Duration float64 `json:"duration,omitempty"`
}

// An error of 1 is how IBM marks what failed its calibration.
func (q Qubit) works() bool { return q.Error < 1 }

func (d *Device) works(e Edge) bool {
	return e.Error < 1 && d.Qubits[e.Qubits[0]].works() && d.Qubits[e.Qubits[1]].works()
}

// Check returns the first figure that no device can have.
func (d *Device) Check() error {
	switch {
	case len(d.Qubits) == 0:
		return errors.New("the device has no qubits")
	case len(d.Qubits) > MaxQubits:
		return fmt.Errorf("the device has %d qubits, and the limit is %d", len(d.Qubits), MaxQubits)
	case len(d.Edges) > MaxEdges:
		return fmt.Errorf("the device has %d edges, and the limit is %d", len(d.Edges), MaxEdges)
	}
	for i, q := range d.Qubits {
		err := checkFigures(figure{"T1", q.T1, maxTime}, figure{"T2", q.T2, maxTime},
			figure{"the gate error", q.Error, 1}, figure{"the gate duration", q.Duration, maxTime},
			figure{"the readout error", q.Misread[0], 1}, figure{"the readout error", q.Misread[1], 1})
		if err != nil {
			return fmt.Errorf("qubit %d: %w", i, err)
		}
	}
	seen := map[Edge]bool{}
	for _, e := range d.Edges {
		a, b := e.Qubits[0], e.Qubits[1]
		err := checkFigures(figure{"the error", e.Error, 1}, figure{"the duration", e.Duration, maxTime})
		key := Edge{Qubits: e.Qubits, Gate: e.Gate}
		switch {
		case a == b || min(a, b) < 0 || max(a, b) >= len(d.Qubits):
			err = fmt.Errorf("it must join two different qubits from 0 to %d", len(d.Qubits)-1)
		case !slices.Contains(edgeGates, e.Gate):
			err = fmt.Errorf("its gate must be cx, cz or ecr, not %.20q", e.Gate)
		case seen[key]:
			err = errors.New("it is listed twice")
		}
		if err != nil {
			return fmt.Errorf("edge %d-%d: %w", a, b, err)
		}
		seen[key] = true
	}
	return nil
}

type figure struct {
	name        string
	value, most float64
}

func checkFigures(figures ...figure) error {
	for _, f := range figures {
		if !(f.value >= 0 && f.value <= f.most) {
			return fmt.Errorf("%s is %g, and must be from 0 to %g", f.name, f.value, f.most)
		}
	}
	return nil
}
