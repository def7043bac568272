package pauli

// Lattice is a chain of qubits, or a grid whose qubits are numbered row by row.
type Lattice struct {
	Qubits int
	// Rows must divide Qubits. Zero or one means a chain.
	Rows int
	// Periodic joins the two ends of each row and of each column.
	Periodic bool
}

// Edges returns each pair of neighbours once: a row or column of two qubits has
// one edge even when it is periodic.
func (l Lattice) Edges() [][2]int {
	rows := max(l.Rows, 1)
	columns := l.Qubits / rows
	var edges [][2]int
	for q := range rows * columns {
		row, column := q/columns, q%columns
		if next, ok := l.next(column, columns); ok {
			edges = append(edges, [2]int{q, row*columns + next})
		}
		if next, ok := l.next(row, rows); ok {
			edges = append(edges, [2]int{q, next*columns + column})
		}
	}
	return edges
}

// next returns the neighbour that follows a place on a line of this length.
func (l Lattice) next(place, length int) (int, bool) {
	return (place + 1) % length, place+1 < length || l.Periodic && length > 2
}

// Ising returns the transverse-field Ising model −coupling·ΣZZ − field·ΣX.
func Ising(l Lattice, coupling, field float64) *Sum {
	var terms []Term
	for _, edge := range l.Edges() {
		terms = append(terms, Term{Coefficient: -coupling, Z: 1<<edge[0] | 1<<edge[1]})
	}
	for q := range l.Qubits {
		terms = append(terms, Term{Coefficient: -field, X: 1 << q})
	}
	return NewSum(l.Qubits, terms)
}

// Heisenberg returns the XXZ model coupling·Σ(XX + YY + anisotropy·ZZ) + field·ΣZ.
func Heisenberg(l Lattice, coupling, anisotropy, field float64) *Sum {
	var terms []Term
	for _, edge := range l.Edges() {
		pair := uint64(1)<<edge[0] | 1<<edge[1]
		terms = append(terms,
			Term{Coefficient: coupling, X: pair},
			Term{Coefficient: coupling, X: pair, Z: pair},
			Term{Coefficient: coupling * anisotropy, Z: pair})
	}
	for q := range l.Qubits {
		terms = append(terms, Term{Coefficient: field, Z: 1 << q})
	}
	return NewSum(l.Qubits, terms)
}
