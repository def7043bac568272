// Package qasm reads and writes OpenQASM 2 and 3, and tells a user's OpenQASM
// from QCIRC.
//
// Registers are laid end to end in the order of their declarations, as in
// Qiskit, and gates keep their meaning up to a global phase.
package qasm

import (
	"fmt"
	"strings"
	"unicode"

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

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadCircuits reads one OpenQASM program, or QCIRC text with a circuit on each
// line. Blank lines, comments and a title above the first circuit are skipped.
// It returns at least one circuit, or an error that opens with name:line.
func ReadCircuits(name, text string) ([]Program, error) {
	var programs []Program
	text = lineEnds.Replace(text)
	for number := 1; text != ""; number++ {
		line, rest, _ := strings.Cut(text, "\n")
		text = rest
		line = cell(line)
		if line == "" || programs == nil && isTitle(line) {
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

// cell returns a QCIRC line without its comment, and without the quotes and
// empty cells that a spreadsheet puts round it.
func cell(line string) string {
	line, _, _ = strings.Cut(line, "#")
	line, _, _ = strings.Cut(line, "//")
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`",;`, r) })
}

// isTitle reports whether a line cannot be a circuit, not even a mistyped one.
func isTitle(line string) bool {
	word := line
	if end := strings.IndexFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		word = line[:end]
	}
	_, err := qcirc.ParseKind(word)
	opensWithGate := err == nil && !strings.ContainsAny(line[len(word):min(len(word)+1, len(line))], "0123456789")
	return !opensWithGate && strings.Count(line, "=") < 2 && !strings.Contains(strings.ToLower(line), "nop")
}
