package report

import (
	"embed"
	"html/template"
	"io"

	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/draw"
)

//go:embed page.html page.css page.js
var assets embed.FS

// page is all that the template shows. The template escapes every string. The
// only markup made outside it is the SVG of packages chart and draw, which
// escape their own text.
type page struct {
	Title, Version string
	Sections       []*section
}

// section is about one artifact, or compares several.
type section struct {
	ID, Kind, Name, Prefix string
	// Lead says in a sentence what was run.
	Lead string
	// Inputs links to the sections of what the artifact was computed from.
	Inputs []*section
	Facts  []fact
	Cards  []card

	objective objective
}

// fact is a headline figure.
type fact struct{ Label, Value, Note string }

// card is a titled chart, table, diagram or player. A chart may go with a player.
type card struct {
	Title, Caption string
	// Wide takes a whole row of the page.
	Wide    bool
	Chart   *figure
	Table   *table
	Diagram *diagram
	Player  *player
}

type figure struct {
	SVG    template.HTML
	Legend []chart.Series
}

type table struct {
	Head []string
	// Text is how many columns, from the left, hold text and not numbers.
	Text int
	Rows []row
}

type row struct {
	Cells []string
	// Class is "winner", "muted" or empty.
	Class string
}

type diagram struct {
	// Caption and Detail are for a frame of a player.
	Caption, Detail string
	// SVG is empty for a circuit that is too long to draw.
	SVG  template.HTML
	Text string
}

// player steps through diagrams with a slider, and moves its card's chart.Cursor.
type player struct {
	Frames []diagram
	// Opening is the frame that is shown first, counted from 1.
	Opening int
}

func (p page) write(w io.Writer) error {
	t, err := template.ParseFS(assets, "page.html", "page.css", "page.js")
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

func (s *section) fact(label, value, note string) {
	s.Facts = append(s.Facts, fact{label, value, note})
}

func (s *section) add(c card) { s.Cards = append(s.Cards, c) }

func (s *section) chart(title, caption string, c chart.Chart) {
	s.add(card{Title: title, Caption: caption, Wide: c.Wide, Chart: newFigure(c)})
}

func (t *table) add(cells ...string) { t.Rows = append(t.Rows, row{Cells: cells}) }

func newFigure(c chart.Chart) *figure {
	f := &figure{SVG: template.HTML(c.SVG())}
	for _, series := range c.Series {
		if series.Label != "" && len(series.X) > 0 {
			f.Legend = append(f.Legend, series)
		}
	}
	return f
}

const (
	// maxDrawnGates bounds a diagram's size, and the cost of finding its changes.
	maxDrawnGates = 2000
	// cardPixels is the room in a wide card. A narrower window scales diagrams down.
	cardPixels = 1090
)

// newDiagram draws a circuit, and marks what it has gained over another, if given.
func newDiagram(c qcirc.Circuit, qubits int, before *qcirc.Circuit) diagram {
	d := diagram{Text: c.String()}
	if len(c) > maxDrawnGates {
		return d
	}
	options := draw.Options{Qubits: qubits, Pixels: cardPixels}
	if before != nil && len(*before) <= maxDrawnGates {
		options.Changed = draw.Changes(*before, c)
	}
	d.SVG = template.HTML(draw.SVG(c, options))
	return d
}
