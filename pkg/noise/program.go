package noise

import (
	"fmt"
	"math"
	"slices"

	"qdd.dev/qdd/pkg/device"
	"qdd.dev/qdd/pkg/qcirc"
)

// minDigits is the fewest digits of a state: a CNOT's two, and the one that no
// matrix acts on.
const minDigits = 3

// program is a circuit compiled to steps. Circuits that differ only in their
// angles share one.
type program struct {
	*Energy
	structure qcirc.Circuit
	// wires opens with the first wire of each qubit.
	wires []wire
	cnots []cnot
	steps []step
	// places has the index of each term's string in the final state.
	places []int
	angles []float64
}

// cnot is a CNOT with the wires that follow it, the control's first.
type cnot struct {
	qubits, wires [2]int
	survival      float64
}

// load makes this the program of a circuit.
func (p *program) load(c qcirc.Circuit) {
	if p.steps == nil || !p.structure.SameStructure(c) {
		p.structure = append(p.structure[:0], c...)
		p.findWires()
		p.findSteps()
	}
	p.angles = p.angles[:0]
	for _, g := range c {
		if g.Kind.IsRotation() {
			p.angles = append(p.angles, g.Angle)
		}
	}
	for i := range p.wires {
		p.wires[i].multiply(p.angles)
	}
}

// differentiate sets the gradient from the slopes of the wires.
func (p *program) differentiate(gradient []float64) {
	clear(gradient)
	for i := range p.wires {
		p.wires[i].differentiate(gradient)
	}
}

// findWires reads the lowered circuit from its end, since that is where times are
// counted from when every gate runs as late as it can.
func (p *program) findWires() {
	for i := range p.structure {
		p.structure[i].Frozen = false
	}
	symbolic, _ := qcirc.Ansatz{Circuit: p.structure}.Symbolic()
	lowered := symbolic.Lower()
	uses := lowered.Uses
	p.wires, p.cnots = p.wires[:0], p.cnots[:0]
	for _, q := range p.qubits {
		p.addWire().add(event{damping: q.readout})
	}
	// remaining is how long before the end each qubit's next gate starts.
	var remaining [device.MaxPlaced]float64
	for i, g := range slices.Backward(lowered.Circuit) {
		if g.Kind == qcirc.CNOT {
			p.addCNOT(g, &remaining)
			continue
		}
		def, q, w := g.Kind.Def(), &p.qubits[g.Target], &p.wires[g.Target]
		e := event{axis: def.Axis, damping: noDamping}
		e.sin, e.cos = math.Sincos(def.Turn)
		if last := len(uses) - 1; last >= 0 && uses[last].Gate == i {
			e.slot, e.share, uses = uses[last].Parameter, uses[last].Scale, uses[:last]
		}
		if def.Axis != qcirc.AxisZ {
			e.damping = q.afterGate
			remaining[g.Target] += q.Duration
		}
		if def.Axis == qcirc.AxisH { // Z, then a quarter turn about Y
			w.add(event{axis: qcirc.AxisY, sin: 1, damping: e.damping})
			e = event{axis: qcirc.AxisZ, cos: -1, damping: noDamping}
		}
		w.add(e)
	}
	slices.Reverse(p.cnots)
	for i := range p.wires {
		slices.Reverse(p.wires[i].events)
		p.wires[i].first = i < len(p.qubits)
	}
}

// addCNOT closes the wires that follow a CNOT, each with the time that its qubit
// spends in the gate and then waiting.
func (p *program) addCNOT(g qcirc.Gate, remaining *[device.MaxPlaced]float64) {
	edge := p.edges[g.Control][g.Target]
	if edge == nil {
		panic(fmt.Sprintf("noise: the device has no edge for gate %s", g))
	}
	c := cnot{qubits: [2]int{int(g.Control), int(g.Target)}, survival: edge.survival}
	start := max(remaining[g.Control], remaining[g.Target]) + edge.duration
	for side, q := range c.qubits {
		p.wires[q].add(event{damping: relaxation(p.qubits[q].Decay(start-remaining[q]), 1)})
		c.wires[side], remaining[q] = len(p.wires), start
		closed := p.addWire()
		*closed, p.wires[q] = p.wires[q], *closed
	}
	p.cnots = append(p.cnots, c)
}

// addWire appends a wire with no events, in the memory of an earlier circuit's.
func (p *program) addWire() *wire {
	p.wires = slices.Grow(p.wires, 1)[:len(p.wires)+1]
	w := &p.wires[len(p.wires)-1]
	w.events = w.events[:0]
	return w
}

func (w *wire) add(e event) { w.events = append(w.events, e) }

// layout says which digit of the state's index each qubit has.
type layout struct {
	// holders lists the qubits by their digits. Those that have not entered the
	// state may be among the first minDigits.
	holders []int
	entered [device.MaxPlaced]bool
}

func (p *program) findSteps() {
	var l layout
	for _, c := range p.cnots {
		l.reserve(c.qubits[0])
		l.reserve(c.qubits[1])
	}
	for q := range max(len(p.qubits), minDigits) {
		l.reserve(q)
	}
	p.steps = p.steps[:0]
	for i, c := range p.cnots {
		p.ready(&l, c.qubits[:], p.cnots[i+1:])
		control, target := l.digit(c.qubits[0]), l.digit(c.qubits[1])
		p.addStep(step{kind: entangle, digit: control, other: target, wire: c.wires[0], survival: c.survival})
		p.addStep(step{kind: alone, digit: target, wire: c.wires[1]})
	}
	for q := range p.qubits {
		if !l.entered[q] {
			p.ready(&l, []int{q}, nil)
		}
	}
	p.places = p.places[:0]
	for _, t := range p.hamiltonian.Terms {
		place := 0
		for digit, q := range l.holders {
			x, z := t.X>>q&1, t.Z>>q&1
			place |= int(x^3*z) << (2 * digit)
		}
		p.places = append(p.places, place)
	}
}

func (l *layout) reserve(q int) {
	if l.digit(q) < 0 {
		l.holders = append(l.holders, q)
	}
}

func (l *layout) digit(q int) int { return slices.Index(l.holders, q) }

// ready brings qubits into the state and off digit 0. That digit goes to the
// qubit which the later CNOTs leave alone for longest.
func (p *program) ready(l *layout, qubits []int, later []cnot) {
	if slices.Contains(qubits, l.holders[0]) {
		var idle uint
		for digit, q := range l.holders {
			if (digit < minDigits || l.entered[q]) && !slices.Contains(qubits, q) {
				idle |= 1 << q
			}
		}
		for _, c := range later {
			rest := idle &^ (1<<c.qubits[0] | 1<<c.qubits[1])
			if rest == 0 {
				break
			}
			idle = rest
		}
		digit := slices.IndexFunc(l.holders, func(q int) bool { return idle>>q&1 == 1 })
		l.holders[0], l.holders[digit] = l.holders[digit], l.holders[0]
		p.addStep(step{kind: exchange, digit: digit})
	}
	for _, q := range qubits {
		if !l.entered[q] {
			l.entered[q] = true
			p.addStep(step{kind: alone, digit: l.digit(q), wire: q})
		}
	}
}

// addStep appends a step, on a state that is long enough for it and for all before.
func (p *program) addStep(s step) {
	s.length = 1 << (2 * max(s.digit+1, minDigits))
	if len(p.steps) > 0 {
		s.length = max(s.length, p.steps[len(p.steps)-1].length)
	}
	p.steps = append(p.steps, s)
}
