package qasm

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
)

func TestConventionsListEveryGate(t *testing.T) {
	page, err := os.ReadFile("../../../docs/conventions.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `([A-Z]+)` \\|.*\\| `(.*)` \\| (\\d+) \\|$").FindAllStringSubmatch(string(page), -1)
	if len(rows) != int(qcirc.NumKinds) {
		t.Fatalf("the page lists %d gates, want %d", len(rows), qcirc.NumKinds)
	}
	for i, k := range qcirc.Kinds() {
		g := k.On(0)
		if k.IsTwoQubit() {
			g = k.OnPair(0, 1)
		}
		symbolic, _ := qcirc.Ansatz{Circuit: qcirc.Circuit{g}}.Symbolic()
		var written strings.Builder
		writeGates(&written, "", symbolic, []string{"θ"}, []string{"t", "c"})
		want := fmt.Sprint([]any{k, strings.TrimSuffix(written.String(), ";\n"), k.Def().CNOTs})
		if got := fmt.Sprint(rows[i][1:]); got != want {
			t.Errorf("the page has %s, want %s", got, want)
		}
	}
}
