package cli

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
)

// madeUp counts RY gates less CNOTs.
func madeUp(c qcirc.Circuit) (value int) {
	for _, g := range c {
		value += map[qcirc.Kind]int{qcirc.RY: 1, qcirc.CNOT: -1}[g.Kind]
	}
	return value
}

func TestDreamsMoveAPropertyTowardsItsTarget(t *testing.T) {
	generator := qcirc.NewGenerator(&qcirc.Space{Qubits: 4, Gates: []qcirc.Kind{qcirc.H, qcirc.RX, qcirc.RY, qcirc.RZ, qcirc.CNOT}}, 3, 5)
	var table strings.Builder
	table.WriteString("circuit,score\n")
	for i := range 2000 {
		c := generator.Draw(qcirc.Stream(4, i))
		fmt.Fprintf(&table, "%s,%d\n", c, madeUp(c))
	}
	s := newShelf(t)
	for _, target := range []int{12, -10} {
		printed := s.run(exitDone, table.String(), "search", "-", "--property", "score", "--target-value", fmt.Sprint(target))
		if !strings.HasPrefix(printed, "predicted score") || strings.Contains(printed, "energy") {
			t.Errorf("printed:\n%s", printed)
		}
		rows, err := csv.NewReader(strings.NewReader(s.run(exitDone, "", "table", "dreamrun/stdin", "dreams"))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		miss := func(row []string, column string) int {
			c, err := qcirc.Parse(row[slices.Index(rows[0], column)])
			if err != nil {
				t.Fatal(err)
			}
			return max(madeUp(c)-target, target-madeUp(c))
		}
		closer := 0
		for _, row := range rows[1:] {
			if miss(row, "final_circuit") < miss(row, "initial_circuit") {
				closer++
			}
		}
		if t.Logf("towards %d, %d of %d dreams came closer", target, closer, len(rows)-1); len(rows) != 101 || closer < 90 {
			t.Fail()
		}
	}
}

func TestASweepsPointsAreNamedByTheirLastNumber(t *testing.T) {
	for arg, want := range map[string]float64{
		"runs/v2/h4_8q_1.5.txt": 1.5, "h2-0.74.txt": 0.74, "tfim:6,field=-0.5": -0.5, "2e-1=tfim:6,field=3": 0.2, "-1=a.txt": -1,
	} {
		if at, _, err := coordinate(arg); at != want || err != nil {
			t.Errorf("%s lies at %v (%v), want %v", arg, at, err, want)
		}
	}
}
