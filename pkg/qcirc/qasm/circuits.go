// Package qasm reads and writes OpenQASM 2 and 3, and tells a user's OpenQASM
// from QCIRC.
//
// Registers are laid end to end in the order of their declarations, as in
// Qiskit, and gates keep their meaning up to a global phase.
package qasm

import (
	"fmt"
	"strings"

	"qdd.dev/qdd/pkg/qcirc"
)

// Program is one circuit of a user's text.
type Program struct {
	qcirc.Ansatz
	// Qubits is the number declared in OpenQASM, or the number that QCIRC gates reach.
	Qubits int
	// Line is where the circuit starts, counted from 1.
	Line int
}

// ReadCircuits reads one OpenQASM program, or QCIRC text with a circuit on each
// line. Blank lines, comments and a title above the first circuit are skipped.
// It returns at least one circuit, or an error that opens with name:line.
func ReadCircuits(name, text string) ([]Program, error) {
	text = tidy(text)
	if program, line := findProgram(text); line > 0 {
		return readProgram(name, program, line)
	}
	var programs []Program
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = cell(line); line == "" || programs == nil && isTitle(line) {
			continue
		}
		a, err := qcirc.ParseAnsatz(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		programs = append(programs, Program{Ansatz: a, Qubits: a.Circuit.Qubits(), Line: number})
	}
	if programs == nil {
		return nil, fmt.Errorf("%s: no circuit found: want OpenQASM, or QCIRC lines such as H=0=nop=nop@CNOT=1=0=nop", name)
	}
	return programs, nil
}
