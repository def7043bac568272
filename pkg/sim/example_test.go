package sim_test

import (
	"context"
	"fmt"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

func Example() {
	h := pauli.Ising(pauli.Lattice{Qubits: 2}, 1, 1)
	c := qcirc.Circuit{qcirc.RY.On(0), qcirc.RY.On(1), qcirc.YZ.OnPair(1, 0)}
	energy := sim.NewEnergy(h)
	fmt.Printf("before: %.6f\n", energy.NewEvaluator().Evaluate(c, nil))
	fmt.Printf("after:  %.6f\n", sim.NewVQE(energy, sim.VQESettings{}).Minimize(c, nil))
	// Output:
	// before: -1.000000
	// after:  -2.236068
}

func ExampleGround() {
	h := pauli.Ising(pauli.Lattice{Qubits: 6}, 1, 1)
	ground, err := sim.Ground(context.Background(), h, nil)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.8f\n", ground)
	// Output: -7.29622981
}

func ExampleMeanField() {
	state := sim.MeanField(pauli.Ising(pauli.Lattice{Qubits: 6}, 1, 1))
	fmt.Printf("%.8f %.6f %v\n", state.Energy, state.Theta, state.Phi)
	// Output: -6.90249653 [0.876745 0.587786 0.533473 0.533473 0.587786 0.876745] [0 0 0 0 0 0]
}
