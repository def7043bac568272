package draw

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"qdd.dev/qdd/pkg/qcirc"
)

// Text draws the circuit with box characters, and a * before each changed gate.
// Every line ends in a newline.
func Text(c qcirc.Circuit, o Options) string {
	columns, wires := layOut(c, o)
	digits := len(fmt.Sprint(wires - 1))
	margin := len("q: ") + digits

	var out strings.Builder
	// Even rows are wires, and odd rows the gaps between them.
	rows := make([]strings.Builder, 2*wires-1)
	width := margin
	flush := func(end string) {
		for i := range rows {
			if i%2 == 0 {
				fmt.Fprintf(&out, "q%-*s %s%s\n", digits+1, fmt.Sprint(i/2, ":"), &rows[i], end)
			} else {
				fmt.Fprintln(&out, strings.TrimRight(strings.Repeat(" ", margin)+rows[i].String(), " "))
			}
			rows[i].Reset()
		}
		width = margin
	}
	for _, column := range columns {
		cells, cellWidth := textColumn(column, len(rows))
		if o.Width > 0 && width > margin && width+cellWidth >= o.Width {
			flush("»")
			out.WriteByte('\n')
		}
		for i, cell := range cells {
			fill, n := [2]string{"─", " "}[i%2], utf8.RuneCountInString(cell)
			left := cellWidth/2 - n/2
			rows[i].WriteString(strings.Repeat(fill, left) + cell + strings.Repeat(fill, cellWidth-left-n))
		}
		width += cellWidth
	}
	flush("─")
	return out.String()
}

// textColumn returns what a column shows in each row, and its width.
func textColumn(column []symbol, rows int) (cells []string, width int) {
	cells = make([]string, rows)
	for _, s := range column {
		top, bottom := s.span()
		for row := 2*top + 1; row < 2*bottom; row++ {
			cells[row] = [2]string{"┼", "│"}[row%2]
		}
		if def := s.Kind.Def(); def.Controlled {
			cells[2*s.Control] = "●"
		} else if def.Partner != qcirc.NoAxis {
			cells[2*s.Control] = "(" + def.Partner.String() + ")"
		}
		target := s.name
		if s.isNot() {
			target = "⊕"
		}
		if s.angle != "" {
			target += "(" + s.angle + ")"
		}
		if s.changed {
			target = "*" + target
		}
		cells[2*s.Target] = target
	}
	for _, cell := range cells {
		width = max(width, utf8.RuneCountInString(cell)+2)
	}
	return cells, width
}
