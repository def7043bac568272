package train

import (
	"errors"
	"fmt"
	"maps"

	"qdd.dev/qdd/internal/gemm"
)

// scaling is a model's metadata.
type scaling struct {
	Noise Noise   `json:"noise"`
	Mean  float64 `json:"labelMean"`
	Scale float64 `json:"labelScale"`
}

// parameterName returns the name that a torch.nn.Sequential of Linear and ReLU
// modules gives to its i-th parameter.
func parameterName(prefix string, i int) string {
	return fmt.Sprint(prefix, i&^1, [...]string{".weight", ".bias"}[i%2])
}

// putParameter stores the i-th parameter, or a matrix of its shape.
func (a *archive) putParameter(prefix string, i int, m *gemm.Matrix) {
	name := parameterName(prefix, i)
	a.tensors[name], a.vectors[name] = m, i%2 == 1
}

// getParameter overwrites a matrix with what putParameter stored.
func (a *archive) getParameter(prefix string, i int, into *gemm.Matrix) error {
	name := parameterName(prefix, i)
	m := a.tensors[name]
	if m == nil || m.Rows != into.Rows || m.Columns != into.Columns {
		return fmt.Errorf("tensor %q is missing, or does not fit the network", name)
	}
	into.CopyFrom(m)
	return nil
}

func (m *Model) save(a *archive, prefix string) error {
	for i, p := range m.parameters {
		a.putParameter(prefix, i, p.Matrix)
	}
	return a.put(prefix+"scaling", scaling{m.noise, m.Mean, m.Scale})
}

// load overwrites a model of the stored one's shape.
func (m *Model) load(a *archive, prefix string) error {
	var s scaling
	if err := a.get(prefix+"scaling", &s); err != nil {
		return err
	}
	m.noise, m.Mean, m.Scale = s.Noise, s.Mean, s.Scale
	for i, p := range m.parameters {
		p.version++
		if err := a.getParameter(prefix, i, p.Matrix); err != nil {
			return err
		}
	}
	return nil
}

// Safetensors returns the model as a safetensors file, with more metadata of the
// caller's. Its tensors are the state of a torch.nn.Sequential of Linear and ReLU
// modules, and its metadata "scaling" is JSON with labelMean and labelScale.
func (m *Model) Safetensors(metadata map[string]string) ([]byte, error) {
	a := newArchive()
	maps.Copy(a.metadata, metadata)
	if err := m.save(a, ""); err != nil {
		return nil, err
	}
	return a.marshal()
}

// MarshalBinary is Safetensors with no more metadata.
func (m *Model) MarshalBinary() ([]byte, error) { return m.Safetensors(nil) }

// UnmarshalBinary is ReadModel, into m.
func (m *Model) UnmarshalBinary(file []byte) error {
	read, _, err := ReadModel(file)
	if err == nil {
		*m = *read
	}
	return err
}

// ReadModel reads a safetensors file of a Model, or of a Trainer.
func ReadModel(file []byte) (_ *Model, metadata map[string]string, _ error) {
	a, err := readArchive(file)
	if err != nil {
		return nil, nil, err
	}
	var widths []int
	for i := 0; a.tensors[parameterName("", i)] != nil; i += 2 {
		weights := a.tensors[parameterName("", i)]
		if i == 0 {
			widths = []int{weights.Rows}
		}
		if weights.Rows != widths[i/2] {
			return nil, nil, fmt.Errorf("tensor %q does not fit the layer before it", parameterName("", i))
		}
		widths = append(widths, weights.Columns)
	}
	if len(widths) == 0 || widths[len(widths)-1] != 1 {
		return nil, nil, errors.New("the file holds no network with one output")
	}
	m := newModel(widths, Noise{})
	return m, a.metadata, m.load(a, "")
}

func (t *Trainer) save(a *archive) error {
	for i := range t.model.parameters {
		a.putParameter("mean.", i, t.solver.means[i])
		a.putParameter("square.", i, t.solver.squares[i])
	}
	return errors.Join(t.model.save(a, ""), a.put("steps", t.solver.update.Step))
}

func (t *Trainer) load(a *archive) error {
	for i := range t.model.parameters {
		err := errors.Join(a.getParameter("mean.", i, t.solver.means[i]), a.getParameter("square.", i, t.solver.squares[i]))
		if err != nil {
			return err
		}
	}
	return errors.Join(t.model.load(a, ""), a.get("steps", &t.solver.update.Step))
}

// MarshalBinary returns the model and the optimiser's state as a safetensors file.
func (t *Trainer) MarshalBinary() ([]byte, error) {
	a := newArchive()
	if err := t.save(a); err != nil {
		return nil, err
	}
	return a.marshal()
}

// UnmarshalBinary restores a Trainer that was made with the same settings and
// shape of model. It then goes on exactly as the saved one would have.
func (t *Trainer) UnmarshalBinary(file []byte) error {
	a, err := readArchive(file)
	if err != nil {
		return err
	}
	return t.load(a)
}
