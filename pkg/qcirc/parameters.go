package qcirc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// UsesByGate returns the Uses of each gate.
func (a Ansatz) UsesByGate() [][]Use {
	uses := make([][]Use, len(a.Circuit))
	for _, use := range a.Uses {
		uses[use.Gate] = append(uses[use.Gate], use)
	}
	return uses
}

// Symbolic gives a new free parameter to each rotation that has none. Binding
// the values that it returns, one a parameter, gives back a.Circuit.
func (a Ansatz) Symbolic() (symbolic Ansatz, values []float64) {
	symbolic = Ansatz{Circuit: slices.Clone(a.Circuit), Names: slices.Clone(a.Names)}
	values = make([]float64, len(a.Names))
	for i, uses := range a.UsesByGate() {
		if g := &symbolic.Circuit[i]; uses == nil && g.IsParameter() {
			uses = []Use{{Gate: i, Parameter: len(values), Scale: 1}}
			symbolic.Names, values = append(symbolic.Names, ""), append(values, g.Angle)
			g.Angle = 0
		}
		symbolic.Uses = append(symbolic.Uses, uses...)
	}
	return symbolic, values
}

// Text returns the QCIRC text that ParseAnsatz reads as this ansatz. It fails if
// an angle is an expression, which QCIRC cannot hold.
func (a Ansatz) Text() (string, error) {
	gates := strings.Split(a.Circuit.String(), "@")
	used := make([]bool, len(a.Names))
	for i, uses := range a.UsesByGate() {
		if uses == nil {
			continue
		}
		g, use := a.Circuit[i], uses[0]
		name := a.Names[use.Parameter]
		if len(uses) > 1 || use.Scale != 1 || g.Angle != 0 || name == "" && used[use.Parameter] {
			return "", fmt.Errorf("gate %d (%s) has an expression of a parameter as its angle, which QCIRC cannot hold", i+1, g.Kind)
		}
		if _, free, _ := parseAngle(g.Kind, name); name != "" && (free == "" || isNop(name)) {
			return "", fmt.Errorf("QCIRC cannot have %q as a parameter's name", name)
		}
		used[use.Parameter] = true
		gates[i] = gates[i][:strings.LastIndexByte(gates[i], '=')+1] + cmp.Or(name, nop)
	}
	return strings.Join(gates, "@"), nil
}
