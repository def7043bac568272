package noise_test

import (
	"fmt"

	"qdd.dev/qdd/pkg/device"
	"qdd.dev/qdd/pkg/noise"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
)

func Example() {
	d := device.Device{Qubits: make([]device.Qubit, 2), Edges: []device.Edge{{Qubits: [2]int{0, 1}, Gate: device.CX, Error: 0.03}}}
	h, _ := pauli.Parse("- Z0 Z1 - X0 X1", pauli.Options{})
	placement, _ := d.Choose(h)
	energy := noise.NewEnergy(h, placement)

	bell := qcirc.Circuit{qcirc.H.On(0), qcirc.CNOT.OnPair(1, 0)}
	fmt.Printf("%.3f, and %.3f without noise", energy.NewEvaluator().Evaluate(bell, nil), energy.Noiseless().NewEvaluator().Evaluate(bell, nil))
	// Output: -1.920, and -2.000 without noise
}
