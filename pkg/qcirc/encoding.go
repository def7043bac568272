package qcirc

import (
	"fmt"
	"math"
	"slices"
)

// Encoding maps the body of a circuit to the multi-hot vector that a network
// reads. The vector has Slots slots, one a gate, each of four one-hot blocks:
//
//	name     a place for each gate of the pool, then one for an empty slot
//	target   a place for each qubit
//	control  a place for each qubit, then one for none
//	angle    AngleBins equal bins of [0, 2π), all zero for a gate with no angle
type Encoding struct {
	Space     *Space
	Slots     int
	AngleBins int
}

// SlotWidth returns the length of one gate's part of the vector.
func (e Encoding) SlotWidth() int { return e.angleBlock() + e.AngleBins }

// Width returns the length of the vector.
func (e Encoding) Width() int { return e.Slots * e.SlotWidth() }

func (e Encoding) targetBlock() int  { return len(e.Space.Gates) + 1 }
func (e Encoding) controlBlock() int { return e.targetBlock() + e.Space.Qubits }
func (e Encoding) angleBlock() int   { return e.controlBlock() + e.Space.Qubits + 1 }

// Check returns why a whole circuit cannot be encoded, or nil if it can.
func (e Encoding) Check(whole Circuit) error {
	if body := e.Space.Body(whole); len(body) > e.Slots {
		return fmt.Errorf("the circuit has %d gates, and the model reads at most %d", len(body), e.Slots)
	}
	return e.Space.Check(whole)
}

// AppendGate appends the places that are 1 when the slot holds this gate.
func (e Encoding) AppendGate(hot []int32, slot int, g Gate) []int32 {
	start, control := slot*e.SlotWidth(), int(g.Control)
	if control == NoControl {
		control = e.Space.Qubits
	}
	hot = append(hot,
		int32(start+slices.Index(e.Space.Gates, g.Kind)),
		int32(start+e.targetBlock()+int(g.Target)),
		int32(start+e.controlBlock()+control))
	if e.AngleBins > 0 && g.Kind.IsRotation() {
		turns := g.Angle / (2 * math.Pi)
		bin := min(int((turns-math.Floor(turns))*float64(e.AngleBins)), e.AngleBins-1)
		hot = append(hot, int32(start+e.angleBlock()+bin))
	}
	return hot
}

// AppendEmpty appends the places that are 1 when the slot holds no gate.
func (e Encoding) AppendEmpty(hot []int32, slot int) []int32 {
	start := slot * e.SlotWidth()
	return append(hot, int32(start+e.targetBlock()-1), int32(start+e.angleBlock()-1))
}

// AppendHot appends, in rising order, the places that are 1 for a whole circuit
// that passes Check.
func (e Encoding) AppendHot(hot []int32, whole Circuit) []int32 {
	body := e.Space.Body(whole)
	for slot, g := range body {
		hot = e.AppendGate(hot, slot, g)
	}
	for slot := len(body); slot < e.Slots; slot++ {
		hot = e.AppendEmpty(hot, slot)
	}
	return hot
}

// Encode returns the vector of a whole circuit that passes Check.
func (e Encoding) Encode(whole Circuit) []float32 {
	vector := make([]float32, e.Width())
	for _, place := range e.AppendHot(nil, whole) {
		vector[place] = 1
	}
	return vector
}

// Decode returns the whole circuit that the largest entry of each block names.
// A two-qubit gate with no control, or whose control is its target, becomes its
// one-qubit form. The result is always in the Space: a control that it forbids
// gives way to the next largest, and a gate that would break a cap is left out.
// Angles are the middle of their bin, or zero without bins.
func (e Encoding) Decode(vector []float32) Circuit {
	b := e.Space.newBuilder(e.Slots)
	for slot := range slices.Chunk(vector, e.SlotWidth()) {
		if g, ok := e.decodeSlot(slot); ok {
			b.add(g)
		}
	}
	return b.circuit
}

func (e Encoding) decodeSlot(slot []float32) (g Gate, ok bool) {
	name := argmax(slot[:e.targetBlock()])
	if name == len(e.Space.Gates) {
		return g, false
	}
	g, ok = e.Space.Gates[name].On(argmax(slot[e.targetBlock():e.controlBlock()])), true
	if g.Kind.IsTwoQubit() {
		g, ok = e.decodeControl(g, slot[e.controlBlock():e.angleBlock()])
	}
	if e.AngleBins > 0 && g.Kind.IsRotation() {
		g.Angle = (float64(argmax(slot[e.angleBlock():])) + 0.5) * 2 * math.Pi / float64(e.AngleBins)
	}
	return g, ok
}

func (e Encoding) decodeControl(g Gate, block []float32) (best Gate, ok bool) {
	if first := g.Kind.OnPair(int(g.Target), argmax(block)); e.Space.AllowsGate(first) {
		return first, true
	}
	alone := g.Kind.OneQubitForm().On(int(g.Target))
	var largest float32
	for control, entry := range block {
		if ok && entry <= largest {
			continue
		}
		choice := g.Kind.OnPair(int(g.Target), control)
		if control == int(g.Target) || control == e.Space.Qubits {
			choice = alone
		}
		if e.Space.AllowsGate(choice) {
			best, largest, ok = choice, entry, true
		}
	}
	return best, ok
}

// argmax returns the first place of the largest entry. A dream decodes at every
// step, so it compares integers in the entries' order, which takes no branch.
// Inlined where its result is an index, the compiler would bring the branch back.
//
//go:noinline
func argmax(block []float32) int {
	best := int64(math.MinInt64)
	for i, entry := range block {
		bits := int64(int32(math.Float32bits(entry)))
		best = max(best, (bits^int64(uint64(bits)>>33))<<32-int64(i))
	}
	return int(uint32(-best))
}
