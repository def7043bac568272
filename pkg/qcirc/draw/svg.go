package draw

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"qdd.dev/qdd/pkg/qcirc"
)

// Lengths in pixels.
const (
	wireGap   = 40
	boxHeight = 30
	columnGap = 8
	bandGap   = 24
	margin    = 36
	// angleLetter is the width of one character of an angle.
	angleLetter = 6
)

type palette struct{ stroke, fill string }

var (
	fixedColours    = palette{"#475569", "#f1f5f9"}
	rotationColours = palette{"#1d4ed8", "#e3edff"}
	changedColours  = palette{"#c2410c", "#fed7aa"}
)

// SVG draws the circuit as one svg element, fit for a file or an HTML page. Each
// gate is a group of class "gate", and also "changed" if it is marked.
func SVG(c qcirc.Circuit, o Options) string {
	columns, wires := layOut(c, o)
	bands := fold(columns, o.Pixels)
	width, bandHeight := 0, wires*wireGap+bandGap
	for _, b := range bands {
		width = max(width, b.width)
	}

	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" class="circuit" role="img" aria-label="A circuit of %d gates on %d qubits" `+
		`width="%d" height="%d" viewBox="0 0 %[3]d %[4]d" font-family="Helvetica,Arial,sans-serif" font-size="12" text-anchor="middle" fill="#0f172a">`+"\n"+
		`<rect width="%[3]d" height="%[4]d" fill="#fff"/>`+"\n", len(c), wires, width, len(bands)*bandHeight-bandGap)
	for i, b := range bands {
		fmt.Fprintf(&out, `<g transform="translate(0 %d)">`+"\n", i*bandHeight)
		for wire := range wires {
			y := wireY(wire)
			fmt.Fprintf(&out, `<text x="%d" y="%d" fill="#64748b">q%d</text><path d="M%d %dH%d" stroke="#94a3b8"/>`+"\n", margin/2, y+4, wire, margin, y, b.width)
		}
		out.WriteString(b.gates.String() + "</g>\n")
	}
	return out.String() + "</svg>\n"
}

// band is the columns that share one run of the wires across the picture.
type band struct {
	gates strings.Builder
	width int
}

func fold(columns [][]symbol, pixels int) []*band {
	b := &band{width: margin + columnGap}
	bands := []*band{b}
	for _, column := range columns {
		width := 0
		for _, s := range column {
			width = max(width, s.width())
		}
		if pixels > 0 && b.gates.Len() > 0 && b.width+width+columnGap > pixels {
			b = &band{width: margin + columnGap}
			bands = append(bands, b)
		}
		for _, s := range column {
			s.writeSVG(&b.gates, b.width+width/2)
		}
		b.width += width + columnGap
	}
	return bands
}

func wireY(wire int) int { return wire*wireGap + wireGap/2 }

func (s symbol) width() int {
	switch {
	case s.isNot():
		return 20
	case s.angle == "":
		return max(boxHeight, 10*len(s.name)+6)
	}
	// One width for all usual angles keeps gates in place as a dream changes them.
	return angleLetter*max(len("-3.142"), utf8.RuneCountInString(s.angle)) + 4
}

func (s symbol) writeSVG(out *strings.Builder, x int) {
	class, colours := "gate", fixedColours
	switch {
	case s.changed:
		class, colours = "gate changed", changedColours
	case s.Kind.IsRotation():
		colours = rotationColours
	}
	// Shapes share one group's colours, and the lettering goes on top of them.
	var shapes, letters strings.Builder
	write := func(y, size int, text string) {
		fmt.Fprintf(&letters, `<text x="%d" y="%d" font-size="%d">%s</text>`, x, y, size, html.EscapeString(text))
	}
	y := wireY(int(s.Target))
	if def, controlY := s.Kind.Def(), wireY(int(s.Control)); def.Controlled {
		fmt.Fprintf(&shapes, `<path d="M%d %dV%d"/><circle cx="%[1]d" cy="%[3]d" r="4" fill="%s"/>`, x, y, controlY, colours.stroke)
	} else if def.Partner != qcirc.NoAxis {
		fmt.Fprintf(&shapes, `<path d="M%d %dV%d"/><circle cx="%[1]d" cy="%[3]d" r="10"/>`, x, y, controlY)
		write(controlY+4, 11, def.Partner.String())
	}
	if s.isNot() {
		fmt.Fprintf(&shapes, `<circle cx="%d" cy="%d" r="9"/><path d="M%[1]d %[2]dm-9 0h18m-9-9v18"/>`, x, y)
	} else {
		fmt.Fprintf(&shapes, `<rect x="%d" y="%d" width="%d" height="%d" rx="4"/>`, x-s.width()/2, y-boxHeight/2, s.width(), boxHeight)
		if s.angle == "" {
			write(y+4, 12, s.name)
		} else {
			write(y-2, 12, s.name)
			write(y+10, 10, s.angle)
		}
	}
	fmt.Fprintf(out, `<g class="%s"><g stroke="%s" fill="%s" stroke-width="1.3">%s</g>%s</g>`+"\n", class, colours.stroke, colours.fill, &shapes, &letters)
}
