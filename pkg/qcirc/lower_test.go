package qcirc_test

import (
	"slices"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
)

func TestLowerKeepsTheStateAndTheCost(t *testing.T) {
	generator := qcirc.NewGenerator(&qcirc.Space{Qubits: 3, Gates: qcirc.Kinds()}, 10, 20)
	for seed := range 200 {
		a := qcirc.Ansatz{Circuit: generator.Draw(qcirc.Stream(2, seed))}
		lowered := a.Lower().Circuit
		if distance := stateDistance(3, a.Circuit, lowered); distance > 1e-12 {
			t.Fatalf("%s\nbecame %s\nwhose state is %g away", a.Circuit, lowered, distance)
		}
		pairs := slices.DeleteFunc(slices.Clone(lowered), func(g qcirc.Gate) bool { return !g.Kind.IsTwoQubit() })
		if len(pairs) != a.Circuit.CNOTs() || slices.ContainsFunc(pairs, func(g qcirc.Gate) bool { return g.Kind != qcirc.CNOT }) {
			t.Fatalf("%s\ncosts %d CNOTs, and has %s", a.Circuit, a.Circuit.CNOTs(), pairs)
		}
		if symbolic, values := a.Symbolic(); !slices.Equal(symbolic.Lower().Bind(values), lowered) {
			t.Fatalf("%s is lowered differently with free parameters", a.Circuit)
		}
	}
}

func TestTextRefusesExpressions(t *testing.T) {
	a, _ := qcirc.ParseAnsatz("CRY=1=0=a")
	if text, err := a.Lower().Text(); err == nil {
		t.Errorf("half a parameter was written as %s", text)
	}
}
