package sim_test

import (
	"math"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

func TestExpressibility(t *testing.T) {
	// The fidelities of one rotation follow the arcsine law, and Haar's on one qubit are uniform.
	var arcsine float64
	for bin := range 75 {
		share := (math.Asin(math.Sqrt(float64(bin+1)/75)) - math.Asin(math.Sqrt(float64(bin)/75))) * 2 / math.Pi
		arcsine += share * math.Log(75*share)
	}
	rng := qcirc.Stream(1)
	// A histogram of N samples adds about 74/2N.
	const bias = 37.0 / sim.DefaultPairs
	for _, test := range []struct {
		name            string
		c               qcirc.Circuit
		qubits          int
		want, tolerance float64
	}{
		{"an idle qubit", nil, 1, math.Log(75), 1e-12},
		{"twenty idle qubits", nil, 20, (1<<20 - 1) * math.Log(75), 1e-6},
		{"only a phase", qcirc.Circuit{qcirc.RZ.On(0)}, 1, math.Log(75), 1e-12},
		{"a real circle", qcirc.Circuit{qcirc.RY.On(0)}, 1, arcsine + bias, 0.03},
		{"the equator", qcirc.Circuit{qcirc.H.On(0), qcirc.RZ.On(0)}, 1, arcsine + bias, 0.03},
		{"a Haar-random qubit", parseAnsatz(t, "RX=0=nop=a@RY=0=nop=b@RZ=0=nop=c@RX=0=nop=d@RY=0=nop=e@RZ=0=nop=f@RX=0=nop=g").Circuit, 1, bias, 0.004},
		{"three Haar-random qubits", randomCircuit(speedGates, 3, 150, rng), 3, 0.004, 0.004},
	} {
		pairs := sim.DefaultPairs
		if test.qubits > 3 {
			pairs = 2
		}
		got := sim.MeasureExpressibility(test.c, test.qubits, pairs, rng)
		near(t, test.name, got.KL, test.want, test.tolerance)
		near(t, "its other scale", math.Exp(-got.NegLogKL())/got.KL, 1, 1e-12)
	}
}

func TestEntanglement(t *testing.T) {
	w := qcirc.Circuit{
		qcirc.RY.On(0).At(2 * math.Acos(1/math.Sqrt(3))), qcirc.CRY.OnPair(1, 0).At(math.Pi / 2),
		qcirc.X.On(2), qcirc.CNOT.OnPair(2, 0), qcirc.CNOT.OnPair(0, 1),
	}
	w[0].Frozen, w[1].Frozen = true, true
	rng := qcirc.Stream(1)
	for _, test := range []struct {
		name            string
		c               qcirc.Circuit
		qubits          int
		want, tolerance float64
	}{
		{"product states", qcirc.Circuit{qcirc.RX.On(0), qcirc.RZ.On(0), qcirc.RY.On(1)}, 2, 0, 1e-12},
		{"a Bell pair beside an idle qubit", qcirc.Circuit{qcirc.H.On(0), qcirc.CNOT.OnPair(1, 0)}, 3, 2.0 / 3, 1e-12},
		{"the W state", w, 3, 8.0 / 9, 1e-12},
		{"the mean of sin²θ", qcirc.Circuit{qcirc.XX.OnPair(0, 1)}, 2, 0.5, 0.03},
		{"Haar-random states", randomCircuit(speedGates, 3, 150, rng), 3, (8.0 - 2) / (8 + 1), 0.02},
	} {
		near(t, test.name, sim.MeasureEntanglement(test.c, test.qubits, 2000, rng), test.want, test.tolerance)
	}
}
