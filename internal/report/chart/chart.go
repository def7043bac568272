// Package chart draws the report's charts as inline SVG. It sets shapes and class
// names, and leaves colours and lettering to the page's style sheet.
package chart

import (
	"fmt"
	"html"
	"strings"
)

// Style is how a series is drawn. It is also the series' class in the SVG.
type Style string

// The styles.
const (
	Line   Style = "line"
	Dashed Style = "dashed"
	// Faint is for one line among many.
	Faint Style = "faint"
	// Steps holds each value until the next.
	Steps Style = "steps"
	// Dots are large, for a few points, and a Cloud is small, for many.
	Dots  Style = "dots"
	Cloud Style = "cloud"
	// Bins is a histogram, whose X holds the edges: one more than there are Y.
	Bins Style = "bins"
	// Outline is a histogram that is not filled.
	Outline Style = "outline"
	// Cursor has a marker for every point, for a script to show one at a time.
	Cursor Style = "cursor"
)

// Colours is the number of classes, c0 and up, that the style sheet colours.
// Grey is one more, for controls and background.
const (
	Colours = 12
	Grey    = Colours
)

// Series is one set of points. Those that an axis cannot show are left out.
type Series struct {
	// Label names the series in the legend, unless it is empty.
	Label  string
	Style  Style
	Colour int
	X, Y   []float64
}

// Add appends a point.
func (s *Series) Add(x, y float64) { s.X, s.Y = append(s.X, x), append(s.Y, y) }

// Rule is a labelled line across a chart, at a value of one axis.
type Rule struct {
	Label string
	At    float64
}

// Chart is series on two axes, drawn first to last.
type Chart struct {
	X, Y           Axis
	Series         []Series
	XRules, YRules []Rule
	// Wide is for a chart that has a row of the page to itself.
	Wide bool
	// Tall gives the vertical axis more room.
	Tall bool
}

// Margins around the plot, in pixels.
const (
	left   = 62
	right  = 12
	top    = 10
	bottom = 40
)

// SVG returns the chart as one svg element.
func (c Chart) SVG() string {
	width, height := 500.0, 280.0
	if c.Wide {
		width, height = 1020, 190
	}
	if c.Tall {
		height += 80
	}
	p := plot{x: newScale(c.X, left, width-right), y: newScale(c.Y, height-bottom, top)}
	p.fit(c)
	p.printf(`<svg class="chart" role="img" aria-label="%s against %s" viewBox="0 0 %g %g">`, html.EscapeString(c.Y.Label), html.EscapeString(c.X.Label), width, height)
	p.axes()
	for _, s := range c.Series {
		p.series(s)
	}
	p.rules(c)
	return p.String() + "</svg>"
}

type plot struct {
	strings.Builder
	x, y *scale
}

func (p *plot) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *plot) text(class string, x, y float64, text string) {
	p.printf(`<text class="%s" x="%.1f" y="%.1f">%s</text>`, class, x, y, html.EscapeString(text))
}

func (p *plot) fit(c Chart) {
	for _, s := range c.Series {
		for _, x := range s.X {
			p.x.include(x)
		}
		for _, y := range s.Y {
			p.y.include(y)
		}
	}
	for _, r := range c.XRules {
		p.x.include(r.At)
	}
	for _, r := range c.YRules {
		p.y.include(r.At)
	}
	p.x.pad()
	p.y.pad()
}

func (p *plot) across(class string, y float64) {
	p.printf(`<path class="%s" d="M%g %.1fH%g"/>`, class, p.x.from, y, p.x.to)
}

func (p *plot) axes() {
	for _, t := range p.y.ticks(24) {
		p.across("grid", p.y.pixel(t.value))
		p.text("end", p.x.from-6, p.y.pixel(t.value)+4, t.label)
	}
	for _, t := range p.x.ticks(48) {
		p.printf(`<path class="axis" d="M%.1f %gv4"/>`, p.x.pixel(t.value), p.y.from)
		p.text("middle", p.x.pixel(t.value), p.y.from+17, t.label)
	}
	p.across("axis", p.y.from)
	p.text("middle title", (p.x.from+p.x.to)/2, p.y.from+35, p.x.Label)
	p.printf(`<g transform="rotate(-90)">`)
	p.text("middle title", -(p.y.from+p.y.to)/2, 12, p.y.Label)
	p.printf("</g>")
}

// rules staggers its labels, since reference energies often lie close together.
func (p *plot) rules(c Chart) {
	for i, r := range c.XRules {
		if x := p.x.pixel(r.At); p.x.shows(r.At) {
			p.printf(`<path class="rule" d="M%.1f %gV%g"/>`, x, p.y.from, p.y.to)
			if y := p.y.to + 10 + 14*float64(i); x < (p.x.from+p.x.to)/2 {
				p.text("note", x+4, y, r.Label)
			} else {
				p.text("note end", x-4, y, r.Label)
			}
		}
	}
	for i, r := range c.YRules {
		if y := p.y.pixel(r.At); p.y.shows(r.At) {
			p.across("rule", y)
			p.text("note end", p.x.to-70*float64(i), max(y-4, top), r.Label)
		}
	}
}

func (p *plot) series(s Series) {
	p.printf(`<g class="%s c%d">`, s.Style, s.Colour)
	var path strings.Builder
	for i := range s.Y {
		if !p.x.shows(s.X[i]) || !p.y.shows(s.Y[i]) {
			if s.Style == Cursor {
				p.printf("<circle/>")
			}
			continue
		}
		x, y := p.x.pixel(s.X[i]), p.y.pixel(s.Y[i])
		switch {
		case s.Style == Dots || s.Style == Cursor:
			p.printf(`<circle cx="%.1f" cy="%.1f" r="4"><title>%.6g, %.6g</title></circle>`, x, y, s.X[i], s.Y[i])
		case s.Style == Cloud:
			p.printf(`<circle cx="%.1f" cy="%.1f" r="2"/>`, x, y)
		case s.Style == Bins || s.Style == Outline:
			if i == 0 {
				fmt.Fprintf(&path, "M%.1f %g", x, p.y.from)
			}
			fmt.Fprintf(&path, "V%.1fH%.1f", y, p.x.pixel(s.X[i+1]))
			if i == len(s.Y)-1 {
				fmt.Fprintf(&path, "V%g", p.y.from)
			}
		case path.Len() == 0:
			fmt.Fprintf(&path, "M%.1f %.1fh0", x, y)
		case s.Style == Steps:
			fmt.Fprintf(&path, "H%.1fV%.1f", x, y)
		default:
			fmt.Fprintf(&path, "L%.1f %.1f", x, y)
		}
	}
	if path.Len() > 0 {
		p.printf(`<path d="%s"/>`, &path)
	}
	p.printf("</g>")
}
