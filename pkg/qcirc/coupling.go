package qcirc

import "fmt"

// Coupling says which pairs of qubits a two-qubit gate may join, in either
// direction. Entry q has a bit set for each neighbour of qubit q. A nil Coupling
// joins every pair.
type Coupling []uint64

// NewCoupling returns the coupling map with these edges.
func NewCoupling(qubits int, edges [][2]int) (Coupling, error) {
	c := make(Coupling, qubits)
	for _, edge := range edges {
		a, b := edge[0], edge[1]
		if a == b || min(a, b) < 0 || max(a, b) >= qubits {
			return nil, fmt.Errorf("edge %d-%d must join two different qubits from 0 to %d", a, b, qubits-1)
		}
		c[a] |= 1 << b
		c[b] |= 1 << a
	}
	return c, nil
}

// Joins reports whether a two-qubit gate may act on qubits a and b.
func (c Coupling) Joins(a, b int) bool {
	return a != b && (c == nil || c[a]>>b&1 == 1)
}
