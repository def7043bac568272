package qasm

import (
	"errors"
	"fmt"

	"qdd.dev/qdd/pkg/qcirc"
)

// register is a run of qubits, or of classical bits.
type register struct {
	quantum     bool
	first, size int
}

// registers holds what a program has declared.
type registers struct {
	named map[string]register
	// qubits counts those declared, or reaches the highest physical one.
	qubits   int
	physical bool
}

var errMixed = errors.New("the program has both declared qubits and physical ones such as $0")

func (o operand) String() string {
	switch {
	case o.Index == nil:
		return o.Name
	case o.Name == "":
		return fmt.Sprintf("$%d", *o.Index)
	}
	return fmt.Sprintf("%s[%d]", o.Name, *o.Index)
}

func (r *registers) declare(kind, name string, size *int) error {
	declared := register{quantum: kind == "qreg" || kind == "qubit", size: 1}
	if size != nil {
		declared.size = *size
	}
	if _, taken := r.named[name]; taken {
		return fmt.Errorf("the register %.40s is declared twice", name)
	}
	if declared.quantum {
		if r.physical {
			return errMixed
		}
		if declared.size > qcirc.MaxQubits-r.qubits {
			return fmt.Errorf("the registers hold more than %d qubits, which is the limit", qcirc.MaxQubits)
		}
		declared.first = r.qubits
		r.qubits += declared.size
	}
	r.named[name] = declared
	return nil
}

// resolve returns the qubits or bits that an operand names.
func (r *registers) resolve(o operand, quantum bool) (register, error) {
	if o.Name == "" && quantum {
		return r.resolvePhysical(*o.Index)
	}
	named, ok := r.named[o.Name]
	switch {
	case !ok:
		return named, fmt.Errorf("%.40q is not defined: declare the register before it is used", o.Name)
	case named.quantum != quantum:
		return named, fmt.Errorf("%.40s is the wrong kind of register: qubits and classical bits are swapped", o.Name)
	case o.Index == nil:
		return named, nil
	case *o.Index >= named.size:
		return named, fmt.Errorf("%.60s is out of range: the register's size is %d", o, named.size)
	}
	return register{quantum, named.first + *o.Index, 1}, nil
}

func (r *registers) resolvePhysical(qubit int) (register, error) {
	switch {
	case r.qubits > 0 && !r.physical:
		return register{}, errMixed
	case qubit >= qcirc.MaxQubits:
		return register{}, fmt.Errorf("$%d is past qubit %d, which is the limit: export the circuit before it is laid out", qubit, qcirc.MaxQubits-1)
	}
	r.physical, r.qubits = true, max(r.qubits, qubit+1)
	return register{true, qubit, 1}, nil
}

// broadcast returns the qubits of each call that the operands stand for: one
// call, or one for each qubit of the whole registers among them.
func (r *registers) broadcast(operands []operand) ([][]int, error) {
	runs, calls := make([]register, len(operands)), 1
	for i, o := range operands {
		var err error
		if runs[i], err = r.resolve(o, true); err != nil {
			return nil, err
		}
		if size := runs[i].size; size != 1 {
			if calls != 1 && calls != size {
				return nil, errors.New("the registers of one call differ in size")
			}
			calls = size
		}
	}
	qubits := make([][]int, calls)
	for call := range qubits {
		for _, run := range runs {
			qubits[call] = append(qubits[call], run.first+min(call, run.size-1))
		}
	}
	return qubits, nil
}
