package device

import (
	"fmt"
	"math/bits"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// Placement is the part of a device that a problem uses. Its Device has only
// those qubits and their working edges, numbered as the problem numbers them.
type Placement struct {
	Device
	// Physical has the device's own number for each qubit.
	Physical []int `json:"physical"`
	// Width is the number of qubits of the whole device.
	Width int `json:"width"`
}

// Place puts qubit q of a problem on the device's qubit physical[q]. They must
// all work, and be connected.
func (d *Device) Place(physical []int) (*Placement, error) {
	if err := CheckPlaced(len(physical)); err != nil {
		return nil, err
	}
	p := &Placement{Physical: physical, Width: len(d.Qubits)}
	for i, q := range physical {
		switch {
		case q < 0 || q >= len(d.Qubits):
			return nil, fmt.Errorf("the device has no qubit %d: its last is %d", q, len(d.Qubits)-1)
		case slices.Contains(physical[:i], q):
			return nil, fmt.Errorf("qubit %d is listed twice", q)
		case !d.Qubits[q].works():
			return nil, fmt.Errorf("the device's qubit %d is out of order", q)
		}
		p.Qubits = append(p.Qubits, d.Qubits[q])
	}
	for _, e := range d.Edges {
		if a, b := slices.Index(physical, e.Qubits[0]), slices.Index(physical, e.Qubits[1]); a >= 0 && b >= 0 && d.works(e) {
			e.Qubits = [2]int{a, b}
			p.Edges = append(p.Edges, e)
		}
	}
	reached, coupling := uint64(1), p.Coupling()
	for range physical {
		for q, neighbours := range coupling {
			reached |= neighbours * (reached >> q & 1)
		}
	}
	if apart := bits.TrailingZeros64(^reached); apart < len(physical) {
		return nil, fmt.Errorf("no working edges lead from qubit %d to qubit %d within %v", physical[0], physical[apart], physical)
	}
	return p, nil
}

// CheckPlaced refuses a problem of more than MaxPlaced qubits.
func CheckPlaced(qubits int) error {
	if qubits < 1 || qubits > MaxPlaced {
		return fmt.Errorf("noise is simulated on 1 to %d qubits, and the problem has %d", MaxPlaced, qubits)
	}
	return nil
}

// Coupling returns the pairs that a two-qubit gate may join.
func (p *Placement) Coupling() qcirc.Coupling {
	c := make(qcirc.Coupling, len(p.Qubits))
	for _, e := range p.Edges {
		c[e.Qubits[0]] |= 1 << e.Qubits[1]
		c[e.Qubits[1]] |= 1 << e.Qubits[0]
	}
	return c
}

// Edge returns the edge that serves a CNOT, or nil if none does: the best in the
// CNOT's own direction, or else the best in the other.
func (p *Placement) Edge(control, target int) (best *Edge) {
	for _, qubits := range [...][2]int{{control, target}, {target, control}} {
		for i, e := range p.Edges {
			if e.Qubits == qubits && (best == nil || e.Error < best.Error) {
				best = &p.Edges[i]
			}
		}
		if best != nil {
			break
		}
	}
	return best
}

// CheckCircuit names the first gate that the placement has no qubit or edge for.
func (p *Placement) CheckCircuit(c qcirc.Circuit) error {
	if err := c.CheckQubits(len(p.Qubits)); err != nil {
		return err
	}
	coupling := p.Coupling()
	for i, g := range c {
		if g.Kind.IsTwoQubit() && !coupling.Joins(int(g.Target), int(g.Control)) {
			return fmt.Errorf("gate %d (%s) needs an edge between the device's qubits %d and %d, and no working one joins them",
				i+1, g, p.Physical[g.Control], p.Physical[g.Target])
		}
	}
	return nil
}
