package qasm

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"qdd.dev/qdd/pkg/qcirc"
)

// notInQelib has the gates that qelib1.inc lacks as the OpenQASM 2 paper gives
// it, which is the file that a strict reader has.
var notInQelib = []qcirc.Kind{qcirc.SX, qcirc.CRX, qcirc.CRY, qcirc.XX, qcirc.XY, qcirc.XZ, qcirc.YY, qcirc.YZ, qcirc.ZZ}

// spelling returns a gate in those of qelib1.inc, on qubits 0 and 1 in
// OpenQASM's order, with its angle as the one free parameter.
func spelling(k qcirc.Kind) qcirc.Ansatz {
	if k == qcirc.SX {
		return qcirc.Ansatz{Circuit: qcirc.Circuit{qcirc.H.On(0), qcirc.S.On(0), qcirc.H.On(0)}}
	}
	a, _ := qcirc.Ansatz{Circuit: qcirc.Circuit{place(k, []int{0, 1})}}.Symbolic()
	return a.Lower()
}

// Write2 returns the program as OpenQASM 2. That has no inputs, so a program
// with free parameters becomes a gate named ansatz, called with these values,
// or with zeros if they are nil.
func Write2(p Program, values []float64) string {
	var b strings.Builder
	b.WriteString("OPENQASM 2.0;\ninclude \"qelib1.inc\";\n")
	for _, k := range notInQelib {
		if slices.ContainsFunc(p.Circuit, func(g qcirc.Gate) bool { return g.Kind == k }) {
			g := nativeGate(k)
			writeDefinition(&b, g.name, spelling(k), []string{"theta"}[:g.angles], []string{"a", "b"}[:g.qubits])
		}
	}
	qubits := qubitNames(p, "q[%d]")
	if len(p.Names) == 0 {
		fmt.Fprintf(&b, "qreg q[%d];\n", len(qubits))
		writeGates(&b, "", p.Ansatz, nil, qubits)
		return b.String()
	}
	writeDefinition(&b, "ansatz", p.Ansatz, identifiers(p.Names), qubitNames(p, "q%d"))
	arguments := slices.Repeat([]string{number(0)}, len(p.Names))
	for i, value := range values {
		arguments[i] = number(value)
	}
	fmt.Fprintf(&b, "qreg q[%d];\n%s;\n", len(qubits), application("ansatz", arguments, qubits))
	return b.String()
}

// Write3 returns the program as OpenQASM 3, with an input for each free
// parameter. The values, unless nil, stand beside the inputs as comments.
//
// Gates that stdgates.inc lacks are spelt out, because Qiskit's built-in reader
// takes no gate definitions.
func Write3(p Program, values []float64) string {
	var b strings.Builder
	b.WriteString("OPENQASM 3.0;\ninclude \"stdgates.inc\";\n")
	names, qubits := identifiers(p.Names), qubitNames(p, "q[%d]")
	for i, name := range names {
		fmt.Fprintf(&b, "input float[64] %s;", name)
		if original := p.Names[i]; original != "" && original != name {
			fmt.Fprintf(&b, " // was %q", original)
		} else if values != nil {
			fmt.Fprintf(&b, " // %s", number(values[i]))
		}
		b.WriteByte('\n')
	}
	fmt.Fprintf(&b, "qubit[%d] q;\n", len(qubits))
	writeGates(&b, "", p.Lower(qcirc.CZ, qcirc.CRX, qcirc.CRY, qcirc.CRZ), names, qubits)
	return b.String()
}

func qubitNames(p Program, format string) []string {
	names := make([]string, max(1, p.Qubits, p.Circuit.Qubits()))
	for q := range names {
		names[q] = fmt.Sprintf(format, q)
	}
	return names
}

func writeDefinition(b *strings.Builder, name string, a qcirc.Ansatz, parameters, qubits []string) {
	fmt.Fprintf(b, "gate %s {\n", application(name, parameters, qubits))
	writeGates(b, "  ", a, parameters, qubits)
	b.WriteString("}\n")
}

func writeGates(b *strings.Builder, indent string, a qcirc.Ansatz, parameters, qubits []string) {
	for i, uses := range a.UsesByGate() {
		g := a.Circuit[i]
		var angles []string
		if g.Kind.IsRotation() {
			angles = []string{Expression(g.Angle, uses, parameters)}
		}
		operands := []string{qubits[g.Target]}
		if g.Kind.IsTwoQubit() {
			operands = append(operands, qubits[g.Control])
		}
		if g.Kind.Def().Controlled {
			slices.Reverse(operands)
		}
		fmt.Fprintf(b, "%s%s;\n", indent, application(g.Kind.Def().QASM, angles, operands))
	}
}

func application(name string, angles, qubits []string) string {
	if len(angles) > 0 {
		name += "(" + strings.Join(angles, ", ") + ")"
	}
	return name + " " + strings.Join(qubits, ", ")
}

// Expression returns an angle as OpenQASM, such as 0.5*theta - 1.0.
func Expression(constant float64, uses []qcirc.Use, names []string) string {
	var terms []string
	for _, use := range uses {
		term := names[use.Parameter]
		if use.Scale != 1 {
			term = number(use.Scale) + "*" + term
		}
		terms = append(terms, term)
	}
	if constant != 0 || len(terms) == 0 {
		terms = append(terms, number(constant))
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
}

// number reads back exactly, and has the point that strict OpenQASM 2 asks for.
func number(x float64) string {
	mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(x, 'g', -1, 64), "e")
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if scientific {
		return mantissa + "e" + exponent
	}
	return mantissa
}

var (
	identifier = regexp.MustCompile(`^[a-z]\w*$`)
	// reserved has the words of either version that are not gates, functions,
	// constants or refused statements, and the names that this file writes.
	reserved = regexp.MustCompile(`^(q\d*|ansatz|include|[qc]reg|qubit|bit|input|gate|opaque|barrier|measure|delay|` +
		`break|continue|end|return|in|case|default|readonly|mutable|void|durationof|true|false|im|dt|[mnu]s|` +
		`ceiling|floor|mod|popcount|rot[lr]|sizeof|real|imag)$`)
)

// identifiers keeps the parameters' names if OpenQASM allows them all. If not,
// it numbers them with equal widths, so that Qiskit, which sorts parameters by
// name, keeps their order.
func identifiers(names []string) []string {
	if !slices.ContainsFunc(names, func(name string) bool {
		return !identifier.MatchString(name) || reserved.MatchString(name) || refusal(name) != nil ||
			library()[name] != nil || functions[name] != nil || constants[name] != 0
	}) {
		return names
	}
	numbered, width := make([]string, len(names)), len(strconv.Itoa(len(names)-1))
	for i := range numbered {
		numbered[i] = fmt.Sprintf("theta_%0*d", width, i)
	}
	return numbered
}
