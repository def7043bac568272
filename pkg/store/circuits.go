package store

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const circuitColumn = "circuit"

// CircuitRow is one row of a user's table.
type CircuitRow struct {
	// Place starts a message about the row: "name:12" or "name: row 12".
	Place   string
	Circuit string
	// Value is finite, and zero if no column was asked for.
	Value float64
}

// ReadCircuits yields the rows of a user's Parquet or CSV file: the column
// "circuit" and, unless column is empty, that column's number. Names match in
// any letter case. Without a column, one circuit a line will also do. The first
// error ends the rows, and is the file's fault.
func ReadCircuits(name string, data []byte, column string) iter.Seq2[CircuitRow, error] {
	return func(yield func(CircuitRow, error) bool) {
		r := circuitReader{name: name, wanted: []string{circuitColumn}}
		if column != "" {
			r.wanted = append(r.wanted, column)
		}
		rows := 0
		r.emit = func(row CircuitRow) error {
			if rows++; !yield(row, nil) {
				return errStopped
			}
			return nil
		}
		var err error
		switch {
		case isParquet(data):
			err = r.readParquet(data)
		case bytes.HasPrefix(data, []byte("PK\x03\x04")):
			err = fmt.Errorf("%s: this is a workbook or a zip archive: save the sheet as CSV", name)
		default:
			err = r.readCSV(data)
		}
		if err == nil && rows == 0 {
			err = fmt.Errorf("%s: the table has no rows", name)
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(CircuitRow{}, err)
		}
	}
}

var errStopped = errors.New("the caller wants no more rows")

// circuitReader is what reading CSV and reading Parquet share.
type circuitReader struct {
	name string
	// wanted names the circuits' column, and then any values' column.
	wanted []string
	emit   func(CircuitRow) error
	// Whether a comma, or a point, is known to be the file's decimal mark.
	comma, point bool
	// semicolons separate the cells, as they do where the comma is decimal.
	semicolons bool
}

// locate returns the position of each wanted column in a header.
func (r *circuitReader) locate(header []string) ([]int, error) {
	positions := make([]int, len(r.wanted))
	for i, want := range r.wanted {
		positions[i] = slices.IndexFunc(header, named(want))
		if positions[i] < 0 {
			return nil, fmt.Errorf("there is no column %q: the columns are %.200s", want, fmt.Sprintf("%q", header))
		}
		if slices.ContainsFunc(header[positions[i]+1:], named(want)) {
			return nil, fmt.Errorf("two columns are named %q: rename one", want)
		}
	}
	return positions, nil
}

func named(want string) func(string) bool {
	return func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), strings.TrimSpace(want)) }
}

// row checks and emits one row, given its wanted cells.
func (r *circuitReader) row(place string, cells []string) (err error) {
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); cells[i] == "" {
			return fmt.Errorf("%s: column %q is empty: fill it in or remove the row", place, r.wanted[i])
		}
	}
	row := CircuitRow{Place: place, Circuit: cells[0]}
	if len(cells) > 1 {
		if row.Value, err = r.number(cells[1]); err != nil {
			return fmt.Errorf("%s: column %q: %.40q %w", place, r.wanted[1], cells[1], err)
		}
	}
	return r.emit(row)
}

var thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

// number reads a decimal point or a decimal comma, and never guesses between a
// decimal mark and a thousands separator.
func (r *circuitReader) number(cell string) (float64, error) {
	cell = strings.Replace(cell, "−", "-", 1)
	comma := strings.Contains(cell, ",")
	if comma && !r.comma && !r.semicolons && thousands.MatchString(cell) {
		return 0, errors.New("may have a decimal comma or a thousands separator: save the file with decimal points alone")
	}
	r.comma, r.point = r.comma || comma, r.point || strings.Contains(cell, ".")
	if r.comma && r.point {
		return 0, errors.New("mixes points and commas in one column: use one decimal mark and no thousands separator")
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, errors.New("is not a finite number")
	}
	return value, nil
}
