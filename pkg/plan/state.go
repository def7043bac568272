package plan

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/ket"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/qasm"
)

// StateField is the path of the state to prepare in a CircuitDataset.
const StateField = "spec.state"

// Target is a state to prepare. It has Amplitudes, or else a Circuit.
type Target struct {
	Qubits     int
	Amplitudes ket.State
	Circuit    qcirc.Circuit
}

// qcircGate matches the start of a gate of QCIRC text.
var qcircGate = regexp.MustCompile(`(?im)^\s*"?[a-z]+\s*=\s*\d+\s*=`)

// ParseTarget reads the text of a state, with the settings of its spec. Errors
// open with the name.
func ParseTarget(name, text string, spec *v1alpha1.State) (t Target, err error) {
	if qasm.IsQASM(text) || qcircGate.MatchString(text) {
		return parseTargetCircuit(name, text, int(spec.Qubits))
	}
	if t.Amplitudes, err = ket.Parse(name, text, Order(spec.QubitOrder)); err != nil {
		return t, err
	}
	if t.Qubits = t.Amplitudes.Qubits(); spec.Qubits != 0 && int(spec.Qubits) != t.Qubits {
		return t, fmt.Errorf("%s: the amplitudes are those of %d qubits, not %d", name, t.Qubits, spec.Qubits)
	}
	return t, nil
}

func parseTargetCircuit(name, text string, qubits int) (Target, error) {
	programs, err := qasm.ReadCircuits(name, text)
	if err != nil {
		return Target{}, err
	}
	p := programs[0]
	t := Target{Qubits: cmp.Or(qubits, p.Qubits, 1), Circuit: p.Circuit}
	switch {
	case len(programs) > 1:
		err = fmt.Errorf("a state is one circuit, and there are %d", len(programs))
	case len(p.Names) > 0:
		err = fmt.Errorf("the angle %s is a free parameter, so the circuit has no one state: give it a number", cmp.Or(p.Names[0], "nop"))
	case t.Qubits > ket.MaxQubits:
		err = fmt.Errorf("the circuit has %d qubits, and a state to prepare may have %d", t.Qubits, ket.MaxQubits)
	default:
		err = p.Circuit.CheckQubits(t.Qubits)
	}
	if err != nil {
		return t, fmt.Errorf("%s:%d: %w", name, p.Line, err)
	}
	return t, nil
}

// newState returns the spec with its Qubits, and its Text in place of any ConfigMapKeyRef.
func newState(spec *v1alpha1.State, in Inputs) (s *v1alpha1.State, err error) {
	s = &v1alpha1.State{Digest: spec.Digest, Qubits: spec.Qubits, QubitOrder: spec.QubitOrder}
	if s.Text, err = in.text(spec.Text, spec.ConfigMapKeyRef, StateField); err != nil || s.Digest != "" {
		return s, err
	}
	t, err := StateTarget(s.Text, s)
	s.Qubits = int32(t.Qubits)
	return s, err
}

// StateTarget is ParseTarget for a manifest, whose fields its errors name.
func StateTarget(text string, spec *v1alpha1.State) (Target, error) {
	t, err := ParseTarget("text", text, spec)
	if errors.Is(err, ket.ErrOrder) {
		err = fmt.Errorf("%w, with %s.qubitOrder: Qubit0First (as in PennyLane) or Qubit0Last (as in Qiskit)", err, StateField)
	}
	return t, Invalid(StateField, err)
}
