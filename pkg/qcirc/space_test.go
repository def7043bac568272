package qcirc_test

import (
	"math"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
)

// constrainedSpace lacks the one-qubit forms of its two-qubit gates.
func constrainedSpace(t *testing.T) *qcirc.Space {
	t.Helper()
	line, err := qcirc.NewCoupling(4, [][2]int{{0, 1}, {1, 2}, {2, 3}})
	if err != nil {
		t.Fatal(err)
	}
	return &qcirc.Space{
		Qubits: 4, Gates: []qcirc.Kind{qcirc.H, qcirc.RZ, qcirc.CNOT, qcirc.CRY}, Coupling: line,
		Prefix:   circuitOf(t, "H=0=nop=nop@CNOT=1=0=nop"),
		MaxGates: qcirc.AtMost(12), MaxCNOTs: qcirc.AtMost(5), MaxDepth: qcirc.AtMost(7), MaxParameters: qcirc.AtMost(4),
	}
}

func TestSize(t *testing.T) {
	c := circuitOf(t, "H=0=nop=nop@RY=2=nop=1@CNOT=1=0=nop@XY=1=2=1@RZ=0=nop=1")
	c[1].Frozen = true
	if got, want := c.Size(), (qcirc.Size{Gates: 5, CNOTs: 3, Depth: 3, Parameters: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCheckNamesTheBrokenConstraint(t *testing.T) {
	space := constrainedSpace(t)
	for text, want := range map[string]string{
		"H=4=nop=nop":                       "qubit 4 is out of range",
		"X=0=nop=nop":                       "not in the gate set",
		"CNOT=0=2=nop":                      "does not join qubits 0 and 2",
		strings.Repeat("CRY=0=1=1@", 3):     "6 CNOTs, and the cap is 5",
		strings.Repeat("H=0=nop=nop@", 8):   "8 layers",
		strings.Repeat("RZ=0=nop=1@", 5):    "5 parameters",
		strings.Repeat("H=0=nop=nop@", 100): "100 gates",
	} {
		c := circuitOf(t, text)
		if err := space.Check(c); err == nil || !strings.Contains(err.Error(), want) || space.Allows(c) {
			t.Errorf("%.40s: got %v, want %q", text, err, want)
		}
	}
}

func TestRandomCircuitsAreInTheSpace(t *testing.T) {
	space := constrainedSpace(t)
	generator := qcirc.NewGenerator(space, 4, 8)
	for i := range 500 {
		c := generator.Draw(qcirc.Stream(1, i))
		if err := space.Check(c); err != nil || len(space.Body(c)) > generator.MaxBody() || !c[:2].SameStructure(space.Prefix) {
			t.Fatalf("%s: %v", c, err)
		}
	}
}

func TestALayerHasTheStatedShape(t *testing.T) {
	const qubits, layers = 60, 2000
	generator := qcirc.NewGenerator(&qcirc.Space{Qubits: qubits, Gates: qcirc.Kinds()}, 1, 1)
	var gates, pairs float64
	for i := range layers {
		c := generator.Draw(qcirc.Stream(2, i))
		if c.Size().Depth != 1 {
			t.Fatalf("a layer uses a qubit twice: %s", c)
		}
		for _, g := range c {
			gates++
			if g.Kind.IsTwoQubit() {
				pairs++
			}
		}
	}
	if idle := 1 - (gates+pairs)/(qubits*layers); math.Abs(idle-0.2) > 0.01 {
		t.Errorf("%.3f of the qubits are idle, want a fifth", idle)
	}
	if share := pairs / gates; math.Abs(share-0.25) > 0.015 {
		t.Errorf("%.3f of the gates have two qubits, want a quarter", share)
	}
}

func TestHashIgnoresAnglesAlone(t *testing.T) {
	hash := circuitOf(t, "RY=0=nop=1@CRX=1=0=2").Hash()
	if circuitOf(t, "RY=0=nop=3@CRX=1=0=4").Hash() != hash {
		t.Error("the angles changed the hash")
	}
	for _, other := range []string{"CRX=1=0=2@RY=0=nop=1", "RY=0=nop=1@CRX=0=1=2", "RX=0=nop=1@CRX=1=0=2", "RY=0=nop=1"} {
		if circuitOf(t, other).Hash() == hash {
			t.Errorf("%s has the same hash", other)
		}
	}
}
