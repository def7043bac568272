package train

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"qdd.dev/qdd/internal/gemm"
)

const (
	// format names the meaning of the tensors and metadata in a file.
	format      = "qdd-model/1"
	metadataKey = "__metadata__"
)

// archive is the content of a safetensors file: an 8-byte length, a JSON header
// that long, and the tensors' little-endian numbers. A matrix is stored
// transposed, so that weights are outputs × inputs as in PyTorch.
type archive struct {
	metadata map[string]string
	tensors  map[string]*gemm.Matrix
	// vectors names the matrices of one row that are stored with one dimension.
	vectors map[string]bool
}

type tensorHeader struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

func newArchive() *archive {
	return &archive{map[string]string{"format": format}, map[string]*gemm.Matrix{}, map[string]bool{}}
}

// put stores a value as JSON, since metadata holds only text.
func (a *archive) put(key string, v any) error {
	text, err := json.Marshal(v)
	a.metadata[key] = string(text)
	return err
}

func (a *archive) get(key string, v any) error {
	if err := json.Unmarshal([]byte(a.metadata[key]), v); err != nil {
		return fmt.Errorf("metadata %q: %w", key, err)
	}
	return nil
}

func (a *archive) marshal() ([]byte, error) {
	header, data := map[string]any{metadataKey: a.metadata}, []byte(nil)
	for _, name := range slices.Sorted(maps.Keys(a.tensors)) {
		m, start := a.tensors[name], len(data)
		data = slices.Grow(data, 4*m.Rows*m.Columns)[:start+4*m.Rows*m.Columns]
		for i := range m.Rows {
			for j, x := range m.Row(i) {
				binary.LittleEndian.PutUint32(data[start+4*(j*m.Rows+i):], math.Float32bits(x))
			}
		}
		shape := []int{m.Columns, m.Rows}
		if a.vectors[name] {
			shape = shape[:1]
		}
		header[name] = tensorHeader{"F32", shape, [2]int{start, len(data)}}
	}
	text, err := json.Marshal(header)
	for len(text)%8 != 0 {
		text = append(text, ' ')
	}
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data), err
}

func readArchive(file []byte) (*archive, error) {
	if len(file) < 8 || binary.LittleEndian.Uint64(file) > uint64(len(file)-8) {
		return nil, errors.New("not a safetensors file")
	}
	end := 8 + binary.LittleEndian.Uint64(file)
	var header map[string]json.RawMessage
	if err := json.Unmarshal(file[8:end], &header); err != nil {
		return nil, fmt.Errorf("not a safetensors file: %w", err)
	}
	a, data := newArchive(), file[end:]
	clear(a.metadata)
	if err := json.Unmarshal(header[metadataKey], &a.metadata); err != nil || a.metadata["format"] != format {
		return nil, fmt.Errorf("the file's format is %q, and this version reads %q", a.metadata["format"], format)
	}
	delete(header, metadataKey)
	unread := len(data)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		m, err := readTensor(header[name], data, unread)
		if err != nil {
			return nil, fmt.Errorf("tensor %.40q: %w", name, err)
		}
		a.tensors[name] = m
		unread -= 4 * m.Rows * m.Columns
	}
	return a, nil
}

// readTensor reads a tensor of at most this many bytes, so that tensors which
// overlap cannot take more memory than the file's size warrants.
func readTensor(header, data []byte, most int) (*gemm.Matrix, error) {
	var h tensorHeader
	if err := json.Unmarshal(header, &h); err != nil {
		return nil, err
	}
	if len(h.Shape) == 1 {
		h.Shape = append(h.Shape, 1)
	}
	if h.Type != "F32" || len(h.Shape) != 2 || slices.Min(h.Shape) < 1 {
		return nil, errors.New("want a vector or a matrix of F32")
	}
	rows, columns, start, end := h.Shape[1], h.Shape[0], h.Offsets[0], h.Offsets[1]
	if rows > most/4/columns || start < 0 || end < start || end > len(data) || end-start != 4*rows*columns {
		return nil, errors.New("its shape and offsets do not fit the file")
	}
	m := gemm.New(rows, columns)
	for i := range rows {
		row := m.Row(i)
		for j := range row {
			row[j] = math.Float32frombits(binary.LittleEndian.Uint32(data[start+4*(j*rows+i):]))
		}
	}
	return m, nil
}
