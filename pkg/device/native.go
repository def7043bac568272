package device

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/qasm"
)

// OpenQASM 2 defines neither gate.
const (
	defineSX  = "gate sx a { h a; s a; h a; }\n"
	defineECR = "gate ecr a, b { s a; sx b; cx a, b; x a; }\n"
)

// negligible is an angle, in radians, that is only rounding.
const negligible = 1e-12

// QASM returns a circuit as OpenQASM 2 that the device runs as it is: RZ, SX, X
// and one gate of an edge for each CNOT, on the physical qubits. Its unitary is
// the circuit's, up to a global phase.
func (p *Placement) QASM(c qcirc.Circuit) (string, error) {
	if err := p.CheckCircuit(c); err != nil {
		return "", err
	}
	w := nativeWriter{Placement: p, pending: slices.Repeat([]qcirc.Turn{qcirc.NoTurn}, len(p.Qubits))}
	w.WriteString("OPENQASM 2.0;\ninclude \"qelib1.inc\";\n" + defineSX)
	if slices.ContainsFunc(p.Edges, func(e Edge) bool { return e.Gate == ECR }) {
		w.WriteString(defineECR)
	}
	fmt.Fprintf(&w, "qreg q[%d];\n", p.Width)
	for q, physical := range p.Physical {
		fmt.Fprintf(&w, "// Qubit %d of the problem is q[%d].\n", q, physical)
	}
	for _, g := range (qcirc.Ansatz{Circuit: c}).Lower().Circuit {
		if g.Kind == qcirc.CNOT {
			w.cnot(int(g.Control), int(g.Target))
		} else {
			w.add(g)
		}
	}
	for q := range p.Qubits {
		w.flush(q)
	}
	return w.String(), nil
}

// nativeWriter merges the one-qubit gates between a wire's two-qubit gates.
type nativeWriter struct {
	*Placement
	strings.Builder
	pending []qcirc.Turn
}

func (w *nativeWriter) add(gates ...qcirc.Gate) {
	for _, g := range gates {
		w.pending[g.Target] = w.pending[g.Target].Then(g)
	}
}

func (w *nativeWriter) cnot(control, target int) {
	e := w.Edge(control, target)
	a, b := e.Qubits[0], e.Qubits[1]
	var around []qcirc.Gate
	switch {
	case e.Gate == CZ:
		around = []qcirc.Gate{qcirc.H.On(target)}
	case a != control:
		around = []qcirc.Gate{qcirc.H.On(a), qcirc.H.On(b)}
	}
	w.add(around...)
	if e.Gate == ECR {
		w.add(qcirc.SDG.On(a), qcirc.RX.On(b).At(-math.Pi/2))
	}
	w.flush(a)
	w.flush(b)
	fmt.Fprintf(w, "%s q[%d], q[%d];\n", e.Gate, w.Physical[a], w.Physical[b])
	if e.Gate == ECR {
		w.add(qcirc.X.On(a))
	}
	w.add(around...)
}

// flush writes a wire's pending gates with as few pulses as they need.
func (w *nativeWriter) flush(q int) {
	write := func(gate string) { fmt.Fprintf(w, "%s q[%d];\n", gate, w.Physical[q]) }
	rz := func(angle float64) {
		if angle = math.Remainder(angle, 2*math.Pi); math.Abs(angle) > negligible {
			write("rz(" + qasm.Expression(angle, nil, nil) + ")")
		}
	}
	first, tilt, last := w.pending[q].Euler()
	w.pending[q] = qcirc.NoTurn
	switch {
	case tilt < negligible:
		rz(first + last)
	case tilt > math.Pi-negligible:
		write("x")
		rz(last - first + math.Pi)
	case math.Abs(tilt-math.Pi/2) < negligible:
		rz(first - math.Pi/2)
		write("sx")
		rz(last + math.Pi/2)
	default:
		rz(first)
		write("sx")
		rz(tilt + math.Pi)
		write("sx")
		rz(last + math.Pi)
	}
}
