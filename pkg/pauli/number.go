package pauli

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	numberSpelling = strings.NewReplacer(" ", "", ",", ".", "j", "i", "J", "i")
	thousands      = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
)

// decimalMarks holds the evidence on what a comma in a number means.
type decimalMarks struct {
	// comma is the first number that has one.
	comma token
	// point is whether a number has a decimal point, and decimal whether one has
	// a comma that cannot be a thousands separator.
	point, decimal bool
}

func (p *parser) number() operand {
	t := p.advance()
	if strings.Contains(t.text, ",") {
		if p.marks.comma.kind != number {
			p.marks.comma = t
		}
		p.marks.decimal = p.marks.decimal || !thousands.MatchString(t.text)
	}
	p.marks.point = p.marks.point || strings.Contains(t.text, ".")
	c, err := strconv.ParseComplex(numberSpelling.Replace(t.text), 128)
	if err != nil {
		p.fail("the number %.40s is too large", t.text)
	}
	return scalar(c, hasNumber, t.line)
}

// checkMarks refuses decimal commas unless the whole text agrees on them.
func (p *parser) checkMarks() {
	if m := p.marks; m.comma.kind == number && (m.point || !m.decimal) {
		p.failAt(m.comma.line, "the comma in %.40s could be a decimal mark or a thousands separator: write decimals with a point", m.comma.text)
	}
}

// hasOtherSeparator reports whether the first line separates its cells with
// semicolons or tabs, which leaves the comma free to be a decimal mark.
func hasOtherSeparator(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	line, _, _ = strings.Cut(line, "#")
	return strings.ContainsAny(strings.TrimSpace(line), ";\t") && !strings.ContainsAny(line, "[{")
}
