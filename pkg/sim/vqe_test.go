package sim_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"qdd.dev/qdd/internal/isa/isatest"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

func parseAnsatz(t *testing.T, text string) qcirc.Ansatz {
	t.Helper()
	a, err := qcirc.ParseAnsatz(text)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func steepest(e sim.Evaluator, c qcirc.Circuit) float64 {
	gradient := make([]float64, c.Rotations())
	e.Evaluate(c, gradient)
	return floats.Norm(gradient, math.Inf(1))
}

func TestMinimizeLeavesSaddles(t *testing.T) {
	for _, test := range []struct {
		name, h, circuit string
		want             float64
	}{
		{"a maximum", "1 [Z0]", "RY=0=nop=0", -1},
		{"a maximum as typed", "-1 [Z0]", "RX=0=nop=3.14159", -1},
		{"no slope until both move", "1 [X0 X1]", "RY=0=nop=0@RY=1=nop=0", -1},
		{"no curvature either", "1 [X0 X1 X2]", "RY=0=nop=0@RY=1=nop=0@RY=2=nop=0", -1},
		{"one angle has a slope", "1 [X0] + 1 [Z1]", "RY=0=nop=0@RY=1=nop=0", -2},
		{"the slope keeps a mirror symmetry", "1 [X0] + 1 [X1] + 4 [X0 X1]", "RY=0=nop=0@RY=1=nop=0", -4},
		{"an idle control", "1 [Z1]", "RY=0=nop=0@CRY=1=0=0", -1},
	} {
		v := sim.NewVQE(sim.NewEnergy(parseSum(t, test.h)), sim.VQESettings{})
		near(t, test.name, v.Minimize(parseAnsatz(t, test.circuit).Circuit, nil), test.want, 1e-8)
	}
}

func TestMinimizeKeepsItsPromises(t *testing.T) {
	isatest.EachPath(t, func(t *testing.T) {
		rng, energy := qcirc.Stream(1), sim.NewEnergy(ising(4))
		e := energy.NewEvaluator()
		for i := range 90 {
			settings := []sim.VQESettings{{}, {Restarts: 2, Tolerance: 1e-10}, {MaxIterations: 1}}[i%3]
			start := randomCircuit(qcirc.Kinds(), 4, i/3, rng)
			for j := range start {
				start[j].Angle *= 9
				start[j].Frozen = i%2 == 0 && j%4 == 0
			}
			c := slices.Clone(start)
			value := sim.NewVQE(energy, settings).Minimize(c, rng)
			if again := e.Evaluate(c, nil); again != value || value > e.Evaluate(start, nil)+1e-14 {
				t.Errorf("%s: returned %v for angles of %v, from %v", start, value, again, e.Evaluate(start, nil))
			}
			checkAngles(t, start, c)
			if tolerance := []float64{1e-5, 1e-10, math.Inf(1)}[i%3]; i%2 == 1 && steepest(e, c) > tolerance+1e-14 {
				t.Errorf("%s: a derivative of %g is left with %+v", start, steepest(e, c), settings)
			}
		}
	})
}

func checkAngles(t *testing.T, start, end qcirc.Circuit) {
	t.Helper()
	for i, g := range end {
		limit := math.Pi
		if g.Kind.Def().Controlled {
			limit *= 2
		}
		if g.IsParameter() && math.Abs(g.Angle) > limit || !g.IsParameter() && g != start[i] {
			t.Errorf("gate %s became %s", start[i], g)
		}
	}
}

// Only a full turn of the CRZ, which is Z on its control, turns |+⟩ into |−⟩.
func TestMinimizeKeepsAControlledFullTurn(t *testing.T) {
	c := parseAnsatz(t, "H=0=nop=nop@CRZ=1=0=5").Circuit
	near(t, "the energy", sim.NewVQE(sim.NewEnergy(parseSum(t, "1 [X0] + -1 [Z1]")), sim.VQESettings{}).Minimize(c, nil), -2, 1e-9)
	near(t, "the angle", math.Abs(c[1].Angle), 2*math.Pi, 1e-4)
}

func TestMinimizePolishesAMolecule(t *testing.T) {
	energy := sim.NewEnergy(molecule(t, "h4_8q_1.5"))
	c := randomCircuit(realGates, 8, 40, qcirc.Stream(2))
	sim.NewVQE(energy, sim.VQESettings{Tolerance: 1e-10}).Minimize(c, nil)
	near(t, "the largest derivative", steepest(energy.NewEvaluator(), c), 0, 1e-10)
}

func TestMinimizeWithManyAngles(t *testing.T) {
	c := randomCircuit([]qcirc.Kind{qcirc.RY, qcirc.RY, qcirc.CNOT}, 4, 900, qcirc.Stream(3))
	near(t, "the energy", sim.NewVQE(sim.NewEnergy(ising(4)), sim.VQESettings{}).Minimize(c, nil), isingGround(4), 1e-9)
}

func TestMinimizeAnsatz(t *testing.T) {
	// With one angle a on both, the energy is cos a + sin a, and not −2.
	a := parseAnsatz(t, "RY=0=nop=a@RY=1=nop=a@RY=2=nop=0.5@RY=3=nop=0.5")
	a.Circuit[3].Frozen = true
	v := sim.NewVQE(sim.NewEnergy(parseSum(t, "1 [Z0] + 1 [X1] + 1 [Z2] + 1 [Z3]")), sim.VQESettings{})
	c, value, err := v.MinimizeAnsatz(t.Context(), a, nil)
	if err != nil || c[0].Angle != c[1].Angle || a.Circuit[0].Angle != 0 {
		t.Errorf("got %s and %v, and the ansatz is %s", c, err, a.Circuit)
	}
	near(t, "the energy", value, -math.Sqrt2-1+math.Cos(0.5), 1e-9)

	// The second angle becomes 1 + a/2, so a full turn of a changes the state.
	a.Circuit[1].Angle, a.Uses[1].Scale, v.Settings.Restarts = 1, 0.5, 8
	c, value, _ = v.MinimizeAnsatz(t.Context(), a, qcirc.Stream(1))
	near(t, "the tied angle", c[1].Angle, 1+c[0].Angle/2, 1e-15)
	near(t, "the energy", value, v.Evaluator().Evaluate(c, nil), 0)
}

// cancelling ends its context at an evaluation.
type cancelling struct {
	sim.Objective
	inner  sim.Evaluator
	left   int
	cancel func()
}

func (c *cancelling) NewEvaluator() sim.Evaluator { return c }

func (c *cancelling) Evaluate(circuit qcirc.Circuit, gradient []float64) float64 {
	if c.left--; c.left == 0 {
		c.cancel()
	}
	return c.inner.Evaluate(circuit, gradient)
}

func TestMinimizeStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	e := sim.NewEnergy(ising(6)).NewEvaluator()
	v := sim.NewVQE(&cancelling{inner: e, left: 5, cancel: cancel}, sim.VQESettings{Restarts: 100})
	c := paperCircuits("B", 1, 1)[0]
	value, err := v.MinimizeContext(ctx, c, qcirc.Stream(1))
	if !errors.Is(err, context.Canceled) || v.Evaluations() > 6 || value != e.Evaluate(c, nil) {
		t.Errorf("got %v and %v after %d evaluations", value, err, v.Evaluations())
	}
}

func TestDescendLearnsAndUsesTheCurvature(t *testing.T) {
	v := sim.NewVQE(sim.NewEnergy(parseSum(t, "-100 [Z0] + -1 [Z1]")), sim.VQESettings{})
	start := parseAnsatz(t, "RY=0=nop=0.01@RY=1=nop=0.01").Circuit
	near(t, "the energy", v.Descend(slices.Clone(start), []float64{0.01, 0, 0, 1}, nil), -101, 1e-10)
	if v.Evaluations() > 3 {
		t.Errorf("Newton's method took %d evaluations", v.Evaluations())
	}
	inverse := []float64{1, 0, 0, 1}
	v.Descend(slices.Clone(start), inverse, nil)
	if !floats.EqualApprox(inverse, []float64{0.01, 0, 0, 1}, 0.005) {
		t.Errorf("the inverse Hessian is %v", inverse)
	}
	iterations := 0
	v.Descend(start, nil, func(float64) bool { iterations++; return true })
	if iterations != 1 {
		t.Errorf("the run went on for %d iterations", iterations)
	}
}

func TestLabelsDoNotAllocate(t *testing.T) {
	isatest.EachPath(t, func(t *testing.T) {
		for _, h := range []*pauli.Sum{ising(6), ising(12)} {
			rng, v := qcirc.Stream(1), sim.NewVQE(sim.NewEnergy(h), sim.VQESettings{Restarts: 1, MaxIterations: 5})
			a, b := randomCircuit(speedGates, h.Qubits, 60, rng), randomCircuit(realGates, h.Qubits, 15, rng)
			if n := testing.AllocsPerRun(2, func() { v.Minimize(a, rng); v.Minimize(b, rng) }); n > 0 {
				t.Errorf("two labels on %d qubits allocate %v times", h.Qubits, n)
			}
		}
	})
}

func TestDefaultRestartsAreEnough(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes 7,000 runs")
	}
	var circuits []qcirc.Circuit
	for _, dataset := range paperDatasets {
		circuits = append(circuits, paperCircuits(dataset, 100, 1)...)
	}
	if missed := percentMissed(circuits, sim.DefaultRestarts); missed > 5 {
		t.Errorf("%.1f%% of labels miss the best of 16 starts", missed)
	}
}
