package pauli

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

var (
	// asideColumn matches the name of a column that says nothing about the
	// operator. Any other might hold qubits or imaginary parts, and is read.
	asideColumn = regexp.MustCompile(`(?i)^\s*(index|idx|id|no\.?|row|unnamed: 0|notes?|comments?|remarks?|description|status)\s*$`)
	// accounting matches a cell such as (0.5), a spreadsheet's way to write −0.5.
	accounting = regexp.MustCompile(`(^|[,;\t])"?\([\d.,]+\)"?([,;\t]|$)`)
)

// useHeader takes the last title for the names of columns, if it can be that.
func (p *parser) useHeader(header string) {
	place := strings.IndexAny(header, ",;\t")
	if place < 0 {
		return
	}
	separator := rune(header[place])
	names, _ := newTableReader(header, separator).Read()
	aside, named := make([]bool, len(names)), 0
	for i, name := range names {
		// The index column that pandas writes has no name.
		if aside[i] = i == 0 && name == "" || asideColumn.MatchString(name); !aside[i] && name != "" {
			named++
		}
	}
	if named < 2 {
		return
	}
	p.columns = strings.Contains(strings.ToLower(header), "coef")
	if slices.Contains(aside, true) {
		p.columns, p.rest = true, dropColumns(p.rest, separator, aside)
	}
}

func newTableReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord = separator, -1
	return r
}

// dropColumns keeps each row on its line, and leaves a line that is no row as it is.
func dropColumns(rows string, separator rune, drop []bool) string {
	var b strings.Builder
	w := csv.NewWriter(&b)
	w.Comma = separator
	for line := range strings.Lines(rows) {
		cells, err := newTableReader(line, separator).Read()
		if err != nil || len(cells) < 2 || strings.HasPrefix(strings.TrimSpace(line), "#") {
			b.WriteString(line)
			continue
		}
		kept := cells[:0]
		for i, cell := range cells {
			if i >= len(drop) || !drop[i] {
				kept = append(kept, cell)
			}
		}
		_ = w.WriteAll([][]string{kept}) // A strings.Builder never fails.
	}
	return b.String()
}

// beginRow looks at the text of the next row.
func (p *parser) beginRow() {
	line, _, _ := strings.Cut(p.rest, "\n")
	line, _, _ = strings.Cut(line, "#")
	line = strings.TrimSpace(line)
	p.decimalComma = hasOtherSeparator(line)
	if strings.ContainsAny(line, ",;\t") && strings.Count(line, "(") == 1 && accounting.MatchString(line) {
		p.failAt(p.line, "a cell is a number in brackets, which a spreadsheet writes for a negative one: write it with its sign, and no brackets")
	}
}

// checkBlank takes an empty operator cell for the identity only if no other term is that.
func (p *parser) checkBlank(terms []written) {
	another := func(t written) bool { return t.x|t.z == 0 && t.line != p.blankLine }
	if p.blankLine != 0 && slices.ContainsFunc(terms, another) {
		p.failAt(p.blankLine, "the row has no operator: write I if it is a constant")
	}
}

// skipPadding skips the empty cells with which a spreadsheet fills up a row.
func (p *parser) skipPadding() {
	if !p.token.is(",;") {
		return
	}
	if rest := strings.TrimLeft(p.rest, ",; \t"); rest == "" || rest[0] == '\n' {
		p.rest = rest
		p.advance()
	}
}
