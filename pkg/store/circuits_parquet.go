package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"
)

// readParquet uses the column readers, not Arrow records. The library panics on
// some malformed files, and would build records in goroutines, out of our reach.
func (r *circuitReader) readParquet(data []byte) error {
	var t table
	var positions []int
	err := guarded(func() (err error) {
		if t, err = openTable(data); err != nil {
			return fmt.Errorf("%w: %w", errMalformed, err)
		}
		positions, err = r.locate(t.columns())
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", r.name, err)
	}
	number := 0
	for group := range t.NumRowGroups() {
		var rows int64
		columns := make([]nextCell, len(positions))
		err := guarded(func() (err error) {
			rows = t.RowGroup(group).NumRows()
			for i := 0; i < len(columns) && err == nil; i++ {
				columns[i], err = cellsOf(t.RowGroup(group), positions[i])
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		for range rows {
			number++
			if err := r.parquetRow(fmt.Sprintf("%s: row %d", r.name, number), columns); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *circuitReader) parquetRow(place string, columns []nextCell) error {
	cells := make([]string, len(columns))
	for i, next := range columns {
		if err := guarded(func() (err error) { cells[i], err = next(); return err }); err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
	return r.row(place, cells)
}

var errMalformed = errors.New("the Parquet file is malformed or cut short")

func guarded(read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errMalformed, cause)
		}
	}()
	return read()
}

// nextCell returns a column's next value as text, which is empty for a null.
type nextCell func() (string, error)

func cellsOf(group *file.RowGroupReader, position int) (nextCell, error) {
	reader, err := group.Column(position)
	if err != nil {
		return nil, err
	}
	column := reader.Descriptor()
	integer := integerText(column.LogicalType())
	if column.MaxRepetitionLevel() == 0 {
		switch r := reader.(type) {
		case *file.ByteArrayColumnChunkReader:
			return cells(r, func(v parquet.ByteArray) string { return string(v) }), nil
		case *file.Float64ColumnChunkReader:
			return cells(r, func(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }), nil
		case *file.Float32ColumnChunkReader:
			return cells(r, func(v float32) string { return strconv.FormatFloat(float64(v), 'g', -1, 64) }), nil
		case *file.Int64ColumnChunkReader:
			return cells(r, func(v int64) string { return integer(v, uint64(v)) }), nil
		case *file.Int32ColumnChunkReader:
			return cells(r, func(v int32) string { return integer(int64(v), uint64(uint32(v))) }), nil
		}
	}
	return nil, fmt.Errorf("column %q holds %s: save circuits as text and values as doubles", column.Path(), column.PhysicalType())
}

// integerText picks the reading of a stored integer's bits that its column means.
func integerText(logical schema.LogicalType) func(signed int64, unsigned uint64) string {
	return func(signed int64, unsigned uint64) string {
		switch t := logical.(type) {
		case *schema.DecimalLogicalType:
			return fmt.Sprintf("%de%d", signed, -t.Scale())
		case *schema.IntLogicalType:
			if !t.IsSigned() {
				return strconv.FormatUint(unsigned, 10)
			}
		}
		return strconv.FormatInt(signed, 10)
	}
}

type batchReader[T any] interface {
	file.ColumnChunkReader
	ReadBatch(size int64, values []T, definitions, repetitions []int16) (levels int64, read int, err error)
}

func cells[T any](r batchReader[T], format func(T) string) nextCell {
	value, definition := make([]T, 1), make([]int16, 1)
	return func() (string, error) {
		levels, read, err := r.ReadBatch(1, value, definition, nil)
		switch {
		case err != nil || levels == 0:
			return "", fmt.Errorf("%w: %w", errMalformed, cmp.Or(err, r.Err(), io.ErrUnexpectedEOF))
		case read == 0:
			return "", nil
		}
		return format(value[0]), nil
	}
}
