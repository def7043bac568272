package qcirc_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// stateDistance returns the largest gap between the amplitudes of two circuits,
// once their global phases agree.
func stateDistance(qubits int, a, b qcirc.Circuit) float64 {
	simulator := sim.NewEnergy(pauli.NewSum(qubits, nil)).NewSimulator()
	left, right := simulator.Amplitudes(a, nil), simulator.Amplitudes(b, nil)
	var overlap complex128
	for i := range left {
		overlap += cmplx.Conj(left[i]) * right[i]
	}
	distance := 0.0
	for i := range left {
		distance = max(distance, cmplx.Abs(left[i]*cmplx.Rect(1, cmplx.Phase(overlap))-right[i]))
	}
	return distance
}

// redundantCircuit draws from a few gates and mostly round angles, so that much
// of it cancels.
func redundantCircuit(rng *rand.Rand) (qcirc.Circuit, *qcirc.Space) {
	space := &qcirc.Space{Qubits: 2 + rng.IntN(3)}
	for _, k := range rng.Perm(int(qcirc.NumKinds))[:2+rng.IntN(8)] {
		space.Gates = append(space.Gates, qcirc.Kind(k))
	}
	c := qcirc.NewGenerator(space, 1, 14).Draw(rng)
	for i, g := range c {
		if g.Kind.IsRotation() && rng.IntN(3) > 0 {
			c[i].Angle = float64(rng.IntN(17)-8) * math.Pi / 2
		}
	}
	space.Prefix = c[:min(len(c), rng.IntN(3))]
	return c, space
}

func TestSimplifyKeepsTheState(t *testing.T) {
	before, after := 0, 0
	for seed := range 20_000 {
		c, space := redundantCircuit(qcirc.Stream(1, seed))
		original := slices.Clone(c)
		free, constrained := qcirc.Simplify(c, nil), qcirc.Simplify(c, space)
		for _, got := range []qcirc.Circuit{free, constrained} {
			if distance := stateDistance(space.Qubits, c, got); distance > 1e-11 {
				t.Fatalf("%s\nbecame %s\nwhose state is %g away", c, got, distance)
			}
			if a, b := c.Size(), got.Size(); b.Gates > a.Gates || b.CNOTs > a.CNOTs || b.Depth > a.Depth || b.Parameters > a.Parameters {
				t.Fatalf("%s\ngrew to %s", c, got)
			}
		}
		if !space.Allows(constrained) || !slices.Equal(constrained[:len(space.Prefix)], space.Prefix) {
			t.Fatalf("%s\nleft its space as %s", c, constrained)
		}
		if !slices.Equal(c, original) || !slices.Equal(qcirc.Simplify(free, nil), free) {
			t.Fatalf("%s was changed in place, or can be simplified twice", original)
		}
		before, after = before+len(c), after+len(free)
	}
	if after > before/2 {
		t.Errorf("%d of %d gates are left, so the rules were hardly tried", after, before)
	}
}

func TestSimplify(t *testing.T) {
	// entangled leaves nothing known about qubits 0, 1 and 2.
	const entangled = "RY=0=nop=1@CNOT=1=0=nop@CRY=2=1=1@H=0=nop=nop@H=1=nop=nop@H=2=nop=nop"
	for _, test := range []struct{ start, text, want string }{
		{entangled, "X=0=nop=nop@CNOT=1=0=nop@CNOT=1=0=nop@X=0=nop=nop", ""},
		{entangled, "RZ=0=nop=1@CNOT=1=0=nop@ZZ=2=0=1@RZ=0=nop=2", "@RZ=0=nop=3@CNOT=1=0=nop@ZZ=2=0=1"},
		{entangled, "CNOT=1=0=nop@CNOT=2=0=nop@RX=1=nop=1@CNOT=1=0=nop", "@CNOT=2=0=nop@RX=1=nop=1"},
		{entangled, "XX=0=1=1@YY=0=1=2@XX=1=0=-1", "@YY=0=1=2"},
		{entangled, "CZ=0=1=nop@CZ=1=0=nop@T=2=nop=nop@T=2=nop=nop", "@S=2=nop=nop"},
		{entangled, "RX=0=nop=0@XY=0=1=6.283185307179586", ""},
		{entangled, "CRX=0=1=6.283185307179586@S=2=nop=nop@T=2=nop=nop", "@CRX=0=1=6.283185307179586@S=2=nop=nop@T=2=nop=nop"},
		{"X=0=nop=nop", "RZ=0=nop=1@CNOT=2=1=nop@CRY=1=0=1", "@RY=1=nop=1"},
		{"H=0=nop=nop", "RY=1=nop=1@CNOT=0=1=nop@YZ=1=2=2", "@RY=1=nop=3"},
	} {
		c, _ := qcirc.Parse(test.start + "@" + test.text)
		want := test.start + test.want
		if got := qcirc.Simplify(c, nil).String(); got != want {
			t.Errorf("%s\nbecame %s\nwant   %s", c, got, want)
		}
	}
	frozen := qcirc.Circuit{{Kind: qcirc.RY, Control: qcirc.NoControl, Frozen: true}, qcirc.RY.On(0).At(1)}
	if got := qcirc.Simplify(frozen, nil); !slices.Equal(got, frozen) {
		t.Errorf("a frozen gate was changed: %s", got)
	}
}

func BenchmarkSimplify(b *testing.B) {
	for _, layers := range []int{8, 2_000, 20_000} {
		c := qcirc.NewGenerator(&qcirc.Space{Qubits: 6, Gates: qcirc.Kinds()}, layers, layers).Draw(qcirc.Stream(1))
		b.Run(fmt.Sprint(len(c), "gates"), func(b *testing.B) {
			for b.Loop() {
				qcirc.Simplify(c, nil)
			}
		})
	}
}

func ExampleSimplify() {
	c, _ := qcirc.Parse("RZ=0=nop=0.3@RY=0=nop=0.25@CNOT=2=1=nop@RY=0=nop=0.5")
	fmt.Println(qcirc.Simplify(c, nil))
	// Output: RY=0=nop=0.75
}
