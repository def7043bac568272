package dream

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// difference returns the gates that only before has, and those that only after
// has, whatever their order and angles.
func difference(before, after qcirc.Circuit) (removed, added qcirc.Circuit) {
	added = slices.Clone(after)
	for _, g := range before {
		if i := slices.IndexFunc(added, g.SameStructure); i >= 0 {
			added = slices.Delete(added, i, i+1)
		} else {
			removed = append(removed, g)
		}
	}
	return removed, added
}

// Edits names what changed between two circuits. A gate that gave way to another
// on its target is "replace H with RY", and one that went to other qubits is
// "move CRY". The rest are "remove H" and "add RY". The same gates in another
// order are "reorder", and at other angles "change angles".
func Edits(before, after qcirc.Circuit) (edits []string) {
	removed, added := difference(before, after)
	for _, paired := range []func(old, g qcirc.Gate) bool{
		func(old, g qcirc.Gate) bool { return old.Target == g.Target },
		func(old, g qcirc.Gate) bool { return old.Kind == g.Kind },
	} {
		removed = slices.DeleteFunc(removed, func(old qcirc.Gate) bool {
			i := slices.IndexFunc(added, func(g qcirc.Gate) bool { return paired(old, g) })
			switch {
			case i < 0:
				return false
			case added[i].Kind == old.Kind:
				edits = append(edits, "move "+old.Kind.String())
			default:
				edits = append(edits, fmt.Sprintf("replace %s with %s", old.Kind, added[i].Kind))
			}
			added = slices.Delete(added, i, i+1)
			return true
		})
	}
	for _, g := range removed {
		edits = append(edits, "remove "+g.Kind.String())
	}
	for _, g := range added {
		edits = append(edits, "add "+g.Kind.String())
	}
	switch {
	case len(edits) > 0:
		return edits
	case before.SameStructure(after):
		return []string{"change angles"}
	}
	return []string{"reorder"}
}

// Effect is what one kind of edit did to the energy, or without labels to the
// prediction. The edits of one step share its change equally.
type Effect struct {
	Edit        string  `json:"edit"`
	Count       int     `json:"count"`
	TotalChange float64 `json:"totalChange"`
	MeanChange  float64 `json:"meanChange"`
	// Lowered and Raised count the edits whose step did so by more than TieTolerance.
	Lowered int `json:"lowered"`
	Raised  int `json:"raised"`
}

// effects holds an Effect by its Edit.
type effects map[string]Effect

func (all effects) add(before, after *Sample) {
	edits, change := Edits(before.Circuit, after.Circuit), after.value()-before.value()
	for _, edit := range edits {
		e := all[edit]
		e.Edit, e.Count, e.TotalChange = edit, e.Count+1, e.TotalChange+change/float64(len(edits))
		e.MeanChange = e.TotalChange / float64(e.Count)
		if change < -TieTolerance {
			e.Lowered++
		} else if change > TieTolerance {
			e.Raised++
		}
		all[edit] = e
	}
}

// sorted puts first the edits that lowered the value most in all.
func (all effects) sorted() []Effect {
	return slices.SortedFunc(maps.Values(all), func(a, b Effect) int {
		return cmp.Or(cmp.Compare(a.TotalChange, b.TotalChange), cmp.Compare(a.Edit, b.Edit))
	})
}
