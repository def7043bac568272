// Package draw pictures circuits, as SVG and as text for a terminal.
//
// Qubit 0 is the top wire and time runs to the right. A control is a dot. A
// two-qubit Pauli rotation such as XY is named on its target, and its control
// shows the second letter.
package draw

import (
	"math"
	"slices"
	"strconv"

	"qdd.dev/qdd/pkg/qcirc"
)

// Options adjusts a picture. The zero value draws the circuit as it is.
type Options struct {
	// Qubits is the least number of wires.
	Qubits int
	// Changed marks gates by their index. See [Changes].
	Changed []bool
	// Angles holds text to show in place of a rotation's angle, by the gate's
	// index, such as a free parameter's name. An empty text hides the angle.
	Angles map[int]string
	// Width is the most characters in a line of [Text]. Zero never wraps.
	Width int
	// Pixels is the same for [SVG].
	Pixels int
}

// symbol is a gate as it is drawn.
type symbol struct {
	qcirc.Gate
	name, angle string
	changed     bool
}

// span returns the first and last wire that the symbol covers or crosses.
func (s symbol) span() (top, bottom int) {
	if s.Control == qcirc.NoControl {
		return int(s.Target), int(s.Target)
	}
	return int(min(s.Target, s.Control)), int(max(s.Target, s.Control))
}

// isNot reports whether the target is drawn as ⊕.
func (s symbol) isNot() bool { return s.Kind.Def().Controlled && s.Kind.OneQubitForm() == qcirc.X }

// angleText rounds to a milliradian, so that an optimiser's 1e-7 reads as 0.
func angleText(angle float64) string {
	// Adding zero turns −0 into 0.
	return strconv.FormatFloat(math.Round(angle*1000)/1000+0, 'g', 5, 64)
}

// layOut puts each gate in the first column where it overlaps no earlier gate.
func layOut(c qcirc.Circuit, o Options) (columns [][]symbol, wires int) {
	wires = max(c.Qubits(), o.Qubits, 1)
	free := make([]int, wires)
	for i, g := range c {
		s := symbol{Gate: g, name: g.Kind.String(), changed: i < len(o.Changed) && o.Changed[i]}
		if g.Kind.Def().Controlled {
			s.name = g.Kind.OneQubitForm().String()
		}
		if g.Kind.IsRotation() {
			var given bool
			if s.angle, given = o.Angles[i]; !given {
				s.angle = angleText(g.Angle)
			}
		}
		top, bottom := s.span()
		column := slices.Max(free[top : bottom+1])
		for wire := top; wire <= bottom; wire++ {
			free[wire] = column + 1
		}
		if column == len(columns) {
			columns = append(columns, nil)
		}
		columns[column] = append(columns[column], s)
	}
	return columns, wires
}

// Changes marks the fewest gates of after that must be new for the rest to come
// from before, in order. Angles are ignored. Time and memory grow with the
// product of the two lengths.
func Changes(before, after qcirc.Circuit) []bool {
	// shared[i][j] is the length of the longest subsequence of before[i:] and after[j:].
	shared := make([][]int32, len(before)+1)
	for i := len(before); i >= 0; i-- {
		shared[i] = make([]int32, len(after)+1)
		for j := len(after) - 1; j >= 0 && i < len(before); j-- {
			if before[i].SameStructure(after[j]) {
				shared[i][j] = shared[i+1][j+1] + 1
			} else {
				shared[i][j] = max(shared[i+1][j], shared[i][j+1])
			}
		}
	}
	changed := slices.Repeat([]bool{true}, len(after))
	for i, j := 0, 0; i < len(before) && j < len(after); {
		switch {
		case before[i].SameStructure(after[j]):
			changed[j] = false
			i, j = i+1, j+1
		case shared[i+1][j] >= shared[i][j+1]:
			i++
		default:
			j++
		}
	}
	return changed
}
