package sim_test

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"qdd.dev/qdd/internal/isa/isatest"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

func TestInfidelityOfOneQubitHasItsClosedForm(t *testing.T) {
	// The fidelity of two Bloch vectors is (1 + a·b)/2. The target is on qubit 1, along +Y.
	e := sim.NewInfidelity([]complex128{math.Sqrt2 / 2, 0, 1i * math.Sqrt2 / 2, 0}).NewEvaluator()
	theta, phi, gradient := 0.7, 2.1, make([]float64, 2)
	got := e.Evaluate(qcirc.Circuit{qcirc.RY.On(1).At(theta), qcirc.RZ.On(1).At(phi)}, gradient)
	want := []float64{(1 - math.Sin(theta)*math.Sin(phi)) / 2, -math.Cos(theta) * math.Sin(phi) / 2, -math.Sin(theta) * math.Cos(phi) / 2}
	if !slices.EqualFunc([]float64{got, gradient[0], gradient[1]}, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-14 }) {
		t.Errorf("got %v and %v, want %v", got, gradient, want)
	}
}

func TestInfidelityAndItsGradientOnRandomCircuits(t *testing.T) {
	isatest.EachPath(t, func(t *testing.T) {
		for seed := range 24 {
			qubits, rng := []int{1, 3, 6, 13}[seed%4], qcirc.Stream(8, seed)
			draw := func(isReal bool) qcirc.Circuit {
				space := &qcirc.Space{Qubits: qubits, Gates: qcirc.Kinds()}
				if isReal {
					space.Gates = []qcirc.Kind{qcirc.RY, qcirc.CNOT}
				}
				return qcirc.NewGenerator(space, 3, 5).Draw(rng)
			}
			aim, c := draw(seed%3 == 0), draw(seed%5 < 2)
			target := sim.Amplitudes(aim, qubits)
			e := sim.NewInfidelity(target).NewEvaluator()
			var overlap complex128
			for i, a := range sim.Amplitudes(c, qubits) {
				overlap += cmplx.Conj(target[i]) * a
			}
			gradient := make([]float64, c.Rotations())
			if got, want := e.Evaluate(c, gradient), 1-real(overlap*cmplx.Conj(overlap)); math.Abs(got-want) > 1e-13 || e.Evaluate(aim, nil) > 1e-13 {
				t.Errorf("seed %d: got %v, want %v; the target's own circuit gives %v", seed, got, want, e.Evaluate(aim, nil))
			}
			if i := slices.IndexFunc(c, qcirc.Gate.IsParameter); i >= 0 {
				c[i].Angle += 1e-5
				above := e.Evaluate(c, nil)
				c[i].Angle -= 2e-5
				if want := (above - e.Evaluate(c, nil)) / 2e-5; math.Abs(gradient[0]-want) > 1e-9 {
					t.Errorf("seed %d: got the slope %v, want %v", seed, gradient[0], want)
				}
			}
		}
	})
}
