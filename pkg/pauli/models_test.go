package pauli_test

import (
	"fmt"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
)

func TestEdges(t *testing.T) {
	for lattice, want := range map[pauli.Lattice]string{
		{Qubits: 1, Periodic: true}:          "[]",
		{Qubits: 2, Periodic: true}:          "[[0 1]]",
		{Qubits: 3}:                          "[[0 1] [1 2]]",
		{Qubits: 3, Periodic: true}:          "[[0 1] [1 2] [2 0]]",
		{Qubits: 3, Rows: 3, Periodic: true}: "[[0 1] [1 2] [2 0]]",
		{Qubits: 6, Rows: 2}:                 "[[0 1] [0 3] [1 2] [1 4] [2 5] [3 4] [4 5]]",
		{Qubits: 6, Rows: 2, Periodic: true}: "[[0 1] [0 3] [1 2] [1 4] [2 0] [2 5] [3 4] [4 5] [5 3]]",
	} {
		if got := fmt.Sprint(lattice.Edges()); got != want {
			t.Errorf("%+v has edges %s, want %s", lattice, got, want)
		}
	}
}

func ExampleIsing() {
	fmt.Println(pauli.Ising(pauli.Lattice{Qubits: 2}, 1, 0.5))
	// Output:
	// -1 [Z0 Z1] +
	// -0.5 [X0] +
	// -0.5 [X1]
}

func ExampleHeisenberg() {
	fmt.Println(pauli.Heisenberg(pauli.Lattice{Qubits: 2}, 2, 3, 0.5))
	// Output:
	// 0.5 [Z0] +
	// 0.5 [Z1] +
	// 6 [Z0 Z1] +
	// 2 [X0 X1] +
	// 2 [Y0 Y1]
}
