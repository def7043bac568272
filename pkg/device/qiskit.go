package device

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxBytes is the size of the longest text of a device's properties. Those of 156
// qubits take about 1 MB.
const MaxBytes = 32 << 20

const howToSave = "save them with json.dump(backend.properties().to_dict(), file, default=str)"

// properties is the part of Qiskit's BackendProperties.to_dict that bears on noise.
type properties struct {
	Qubits []parameters
	Gates  []struct {
		Gate       string
		Qubits     []int
		Parameters parameters
	}
}

type parameters []struct {
	Name, Unit string
	Value      any
}

// pulses are the one-qubit gates whose figures may stand for all, the best first.
var pulses = []string{"sx", "u2", "x", "rx"}

// nanoseconds has the length of each unit of time that Qiskit writes.
var nanoseconds = map[string]float64{"s": 1e9, "ms": 1e6, "us": 1e3, "µs": 1e3, "μs": 1e3, "ns": 1, "ps": 1e-3}

// ParseQiskit reads the JSON of a Qiskit backend's properties. A figure that is
// left out means no such noise, as it does to Qiskit Aer. A qubit or gate that is
// not operational gets an error of 1. Errors open with the name.
func ParseQiskit(name, text string) (*Device, error) {
	var p properties
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		return nil, describe(name, text, err)
	}
	d, err := p.device()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return d, nil
}

func describe(name, text string, err error) error {
	line := func(offset int64) int { return 1 + strings.Count(text[:offset], "\n") }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: the backend's properties are not JSON (%w): %s", name, line(syntax.Offset), err, howToSave)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: %s is not as in a backend's properties: %s",
			name, line(wrong.Offset), cmp.Or(strings.ToLower(wrong.Field), "the outermost value"), howToSave)
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (p *properties) device() (*Device, error) {
	if len(p.Qubits) == 0 {
		return nil, errors.New("there is no list of qubits, so these are not a backend's properties: " + howToSave)
	}
	d := &Device{Qubits: make([]Qubit, len(p.Qubits))}
	// rank has the place in pulses of the gate that each qubit's figures came from.
	rank := slices.Repeat([]int{len(pulses)}, len(p.Qubits))
	for _, g := range p.Gates {
		r := reader{parameters: g.Parameters}
		gate := strings.ToLower(g.Gate)
		switch pulse := slices.Index(pulses, gate); {
		case slices.Contains(edgeGates, gate) && len(g.Qubits) == 2:
			d.Edges = append(d.Edges, Edge{[2]int(g.Qubits), gate, r.gateError(), r.time("gate_length", "ns")})
		case pulse < 0 && !slices.Contains(edgeGates, gate):
		case pulse < 0 || len(g.Qubits) != 1 || g.Qubits[0] < 0 || g.Qubits[0] >= len(d.Qubits):
			r.err = fmt.Errorf("it cannot act on those of the device's %d qubits", len(d.Qubits))
		case pulse < rank[g.Qubits[0]]:
			q := &d.Qubits[g.Qubits[0]]
			rank[g.Qubits[0]], q.Error, q.Duration = pulse, r.gateError(), r.time("gate_length", "ns")
		}
		if r.err != nil {
			return nil, fmt.Errorf("gate %s on qubits %v: %w", gate, g.Qubits[:min(len(g.Qubits), 3)], r.err)
		}
	}
	for i, figures := range p.Qubits {
		q, r := &d.Qubits[i], reader{parameters: figures}
		q.T1, q.T2 = r.time("T1", "us"), r.time("T2", "us")
		if q.Misread = r.misread(); !r.operational() {
			q.Error = 1
		}
		if r.err != nil {
			return nil, fmt.Errorf("qubit %d: %w", i, r.err)
		}
	}
	if len(d.Qubits) > 1 && len(d.Edges) == 0 {
		return nil, errors.New("no cx, cz or ecr gate joins the qubits")
	}
	return d, d.Check()
}

// reader takes figures from a list of parameters, and keeps its last error.
type reader struct {
	parameters
	err error
}

func (r *reader) find(name string) (value float64, unit string, found bool) {
	for _, p := range r.parameters {
		if !strings.EqualFold(p.Name, name) {
			continue
		}
		switch v := p.Value.(type) {
		case float64:
			return v, p.Unit, true
		case nil:
		default:
			r.err = fmt.Errorf("the value of %s is not a number", name)
		}
	}
	return 0, "", false
}

func (r *reader) time(name, wanted string) float64 {
	value, unit, _ := r.find(name)
	length, known := nanoseconds[cmp.Or(strings.ToLower(unit), "s")]
	if !known {
		r.err = fmt.Errorf("%s has the unit %.20q, which is not s, ms, us, ns or ps", name, unit)
	}
	return value * (length / nanoseconds[wanted])
}

func (r *reader) chance(name string) (float64, bool) {
	value, unit, found := r.find(name)
	if unit != "" {
		r.err = fmt.Errorf("%s has the unit %.20q, but must be a plain number from 0 to 1", name, unit)
	}
	return value, found
}

func (r *reader) operational() bool {
	for _, p := range r.parameters {
		if strings.EqualFold(p.Name, "operational") {
			return p.Value != false && p.Value != 0.0
		}
	}
	return true
}

func (r *reader) gateError() float64 {
	if !r.operational() {
		return 1
	}
	value, _ := r.chance("gate_error")
	return value
}

func (r *reader) misread() [2]float64 {
	zero, hasZero := r.chance("prob_meas1_prep0")
	one, hasOne := r.chance("prob_meas0_prep1")
	if hasZero && hasOne {
		return [2]float64{zero, one}
	}
	mean, _ := r.chance("readout_error")
	return [2]float64{mean, mean}
}
