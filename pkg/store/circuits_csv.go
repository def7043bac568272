package store

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"qdd.dev/qdd/internal/text"
)

// maxTitleLines is how far down a CSV file its header may be.
const maxTitleLines = 100

var (
	likeCircuit   = regexp.MustCompile(`(?i)^[\s"]*([a-z]+\s*=|nop[\s"]*$)`)
	surelyCircuit = regexp.MustCompile(`(?i)^[\s"]*([a-z]+\s*=\s*\w+\s*=\s*\w+\s*=|nop[\s"]*$)`)
)

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	records := csv.NewReader(r)
	records.Comma, records.FieldsPerRecord, records.ReuseRecord = separator, -1, true
	// Trimming would swallow the tab after an empty cell.
	records.TrimLeadingSpace = separator != '\t'
	return records
}

// readCSV finds the header below any titles, and with it the separator.
func (r *circuitReader) readCSV(data []byte) error {
	if !bytes.Contains(data, []byte("\n")) { // Excel's "CSV (Macintosh)"
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	lines := bufio.NewReader(text.NewReader(bytes.NewReader(data)))
	problem := fmt.Errorf("%s: no header names a column %q within the first %d lines", r.name, circuitColumn, maxTitleLines)
	// Without a header, a mistyped first circuit must not pass for a title.
	var doubtful []string
	for number := 1; number <= maxTitleLines; number++ {
		line, _ := lines.ReadString('\n')
		if len(doubtful) > 0 || likeCircuit.MatchString(line) {
			doubtful = append(doubtful, line)
		}
		if len(r.wanted) == 1 && surelyCircuit.MatchString(line) {
			all := io.MultiReader(strings.NewReader(strings.Join(doubtful, "")), lines)
			return r.readRows(newCSVReader(all, ','), number-len(doubtful), 1, []int{0})
		}
		for _, separator := range ",;\t|" {
			header, _ := newCSVReader(strings.NewReader(line), separator).Read()
			if !slices.ContainsFunc(header, named(circuitColumn)) {
				continue
			}
			positions, err := r.locate(header)
			if err == nil {
				r.semicolons = separator == ';'
				return r.readRows(newCSVReader(lines, separator), number, len(header), positions)
			}
			problem = fmt.Errorf("%s:%d: %w", r.name, number, err)
		}
	}
	return problem
}

// readRows reads what follows the header, which is on the given line.
func (r *circuitReader) readRows(records *csv.Reader, headerLine, width int, positions []int) error {
	cells := make([]string, len(positions))
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("%s:%d: %w", r.name, headerLine+bad.StartLine, bad.Err)
		} else if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		for len(record) > 0 && strings.TrimSpace(record[len(record)-1]) == "" {
			record = record[:len(record)-1]
		}
		if len(record) == 0 || len(record) == 1 && strings.HasPrefix(record[0], "#") {
			continue
		}
		line, _ := records.FieldPos(0)
		place := fmt.Sprintf("%s:%d", r.name, headerLine+line)
		if len(record) > width {
			return fmt.Errorf("%s: the row has %d cells where the table has %d: name every column in a header, and quote cells that hold %q",
				place, len(record), width, records.Comma)
		}
		clear(cells)
		for i, position := range positions {
			if position < len(record) {
				cells[i] = record[position]
			}
		}
		if err := r.row(place, cells); err != nil {
			return err
		}
	}
}
