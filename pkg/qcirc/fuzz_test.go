package qcirc_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"qdd.dev/qdd/pkg/qcirc"
)

func FuzzParseAnsatz(f *testing.F) {
	f.Add("nop")
	f.Add("H=0=nop=nop@CNOT=1=0=nop@RY=1=nop=-1.5e-3")
	f.Add(" crx = 2 = 63 = θ[0] @ XY=0=1=nop @ zz=1=0=θ[0]@nop=nop=nop=nop")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := qcirc.ParseAnsatz(text)
		if err != nil {
			return
		}
		written, err := a.Text()
		if err != nil {
			t.Fatal(err)
		}
		again, err := qcirc.ParseAnsatz(written)
		if diff := cmp.Diff(a, again); diff != "" {
			t.Fatalf("%s reads back differently: %v\n%s", written, err, diff)
		}
		if simplified := qcirc.Simplify(a.Circuit, nil); simplified.CNOTs() > a.Circuit.CNOTs() {
			t.Fatalf("%s grew to %s", a.Circuit, simplified)
		}
	})
}
