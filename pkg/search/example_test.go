package search_test

import (
	"fmt"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/search"
	"qdd.dev/qdd/pkg/sim"
)

// Two spins need one CNOT to reach their ground energy, −√5.
func Example() {
	h := pauli.Ising(pauli.Lattice{Qubits: 2}, 1, 1)
	space := &qcirc.Space{Qubits: 2, Gates: []qcirc.Kind{qcirc.RY, qcirc.CNOT}}
	problem := search.NewProblem(space, sim.NewEnergy(h), h, nil)

	const threads = 2
	island := search.NewIsland(problem, search.Settings{Strategy: search.Guided, Seed: 1})
	island.Begin([]search.Start{problem.BasisState()}, nil, threads)
	for range 10 {
		island.Round(threads)
	}
	for _, s := range search.Front([]*search.Island{island}, threads) {
		fmt.Printf("%d CNOTs: %.6f\n", s.Circuit.CNOTs(), s.Value)
	}
	// Output:
	// 0 CNOTs: -2.000000
	// 1 CNOTs: -2.236068
}
