package task

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/text"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/qasm"
	"qdd.dev/qdd/pkg/store"
)

// maxSourceGates bounds the circuits of one source, which are held in memory at
// 16 bytes a gate.
const maxSourceGates = 50_000_000

// maxProgramBytes is the size of the longest source that may be OpenQASM.
const maxProgramBytes = 16 << 20

// source is a user's own circuits.
type source []given

type given struct {
	// place starts a message about the circuit, as in source:12.
	place string
	body  qcirc.Circuit
	// label is the user's own, if the source has a property.
	label float64
}

func (r *Runner) readSource(ctx context.Context, spec *v1alpha1.Source) (source, error) {
	data := []byte(spec.Text)
	if spec.Digest != "" {
		var err error
		if data, err = r.pushed(ctx, plan.SourceField+".digest", string(spec.Digest)); err != nil {
			return nil, err
		}
	}
	s, err := parseSource("source", data, spec.Property)
	return s, plan.Invalid(plan.SourceField, err)
}

// CheckSource reads a file as a dataset's source would, and returns its first
// fault as name:line. The property is empty for circuits without labels.
func CheckSource(name string, data []byte, property string, qubits int) error {
	s, err := parseSource(name, data, property)
	if err != nil {
		return err
	}
	return s.check(&qcirc.Space{Qubits: qubits, Gates: qcirc.Kinds()})
}

func parseSource(name string, data []byte, property string) (s source, err error) {
	gates := 0
	for g, err := range sourceRows(name, data, property) {
		if err != nil {
			return nil, err
		}
		if gates += len(g.body) + 1; gates > maxSourceGates {
			return nil, fmt.Errorf("%s: the circuits pass the limit of %d gates in all", g.place, maxSourceGates)
		}
		s = append(s, g)
	}
	if len(s) == 0 {
		return nil, errors.New(name + " holds no circuit")
	}
	return s, nil
}

func sourceRows(name string, data []byte, property string) iter.Seq2[given, error] {
	return func(yield func(given, error) bool) {
		emit := func(place string, a qcirc.Ansatz, label float64, err error) bool {
			if err == nil && property == "" {
				err = a.CheckUntied()
			}
			if err != nil {
				err = fmt.Errorf("%s: %w", place, err)
			}
			return yield(given{place, a.Circuit, label}, err)
		}
		if content, err := text.Read(bytes.NewReader(data), maxProgramBytes); err == nil && property == "" && qasm.IsQASM(content) {
			programs, err := qasm.ReadCircuits(name, content)
			if err != nil {
				yield(given{}, err)
				return
			}
			emit(name, programs[0].Ansatz, 0, nil)
			return
		}
		for row, err := range store.ReadCircuits(name, data, property) {
			if err != nil {
				yield(given{}, err)
				return
			}
			a, err := qcirc.ParseAnsatz(row.Circuit)
			if !emit(row.Place, a, row.Value, err) {
				return
			}
		}
	}
}

// survey returns the qubits that the circuits reach, the gates that they use, and
// the length of the longest.
func (s source) survey() (qubits int, used []qcirc.Kind, longest int) {
	for _, g := range s {
		qubits, longest = max(qubits, g.body.Qubits()), max(longest, len(g.body))
		for _, gate := range g.body {
			if !slices.Contains(used, gate.Kind) {
				used = append(used, gate.Kind)
			}
		}
	}
	return qubits, used, longest
}

// check refuses the first circuit that is not in the space.
func (s source) check(space *qcirc.Space) error {
	for _, g := range s {
		if err := space.Check(space.Whole(g.body)); err != nil {
			return fmt.Errorf("%s: %w", g.place, err)
		}
	}
	return nil
}
