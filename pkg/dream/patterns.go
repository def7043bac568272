package dream

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// maxPatterns is how many patterns an Interpretation lists.
const maxPatterns = 20

// Pattern is an arrangement of one or two gates that the dreams' best circuits
// have more often than their controls, which hold the same gates.
type Pattern struct {
	// Name is like "RY on qubit 0", "CRY 1 apart", or "RY then CRY control" for
	// two gates that follow each other on a qubit.
	Name string `json:"name"`
	// Dreamed and Control are the mean number in a circuit.
	Dreamed float64 `json:"dreamed"`
	Control float64 `json:"control"`
	// Score is the excess in standard errors, taken dream by dream. Hundreds of
	// patterns are tried, so chance alone gives scores of up to about 3.
	Score float64 `json:"score"`
}

// patternsOf counts the patterns of a body.
func patternsOf(body qcirc.Circuit) map[string]int {
	found, last := map[string]int{}, map[int8]string{}
	visit := func(qubit int8, role string) {
		if before, ok := last[qubit]; ok {
			found[before+" then "+role]++
		}
		last[qubit] = role
	}
	for _, g := range body {
		name := g.Kind.String()
		if !g.Kind.IsTwoQubit() {
			found[fmt.Sprintf("%s on qubit %d", name, g.Target)]++
			visit(g.Target, name)
			continue
		}
		found[fmt.Sprintf("%s %d apart", name, max(g.Target-g.Control, g.Control-g.Target))]++
		visit(g.Target, name+" target")
		visit(g.Control, name+" control")
	}
	return found
}

// patternSums adds up one pattern over pairs of circuits.
type patternSums struct{ dreamed, control, squaredExcess int }

// patterns holds the sums by the pattern's name.
type patterns map[string]patternSums

func (all patterns) add(dreamed, control qcirc.Circuit) {
	inDream, inControl := patternsOf(dreamed), patternsOf(control)
	for name := range inControl {
		inDream[name] += 0
	}
	for name, count := range inDream {
		sums, excess := all[name], count-inControl[name]
		all[name] = patternSums{sums.dreamed + count, sums.control + inControl[name], sums.squaredExcess + excess*excess}
	}
}

// overRepresented returns the patterns with the highest scores. If it were chance
// that made a circuit the dream and not the control, each excess would have either
// sign, and their sum the variance squaredExcess.
func (all patterns) overRepresented(dreams int) []Pattern {
	list := []Pattern{}
	for name, sums := range all {
		if sums.dreamed > sums.control {
			list = append(list, Pattern{
				Name: name, Dreamed: float64(sums.dreamed) / float64(dreams), Control: float64(sums.control) / float64(dreams),
				Score: float64(sums.dreamed-sums.control) / math.Sqrt(float64(sums.squaredExcess)),
			})
		}
	}
	slices.SortFunc(list, func(a, b Pattern) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Name, b.Name)) })
	return list[:min(len(list), maxPatterns)]
}
