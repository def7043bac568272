package search

import (
	"math"
	"math/bits"

	"qdd.dev/qdd/pkg/qcirc"
)

// bins is the number of places in a one-hot block that holds a quantity.
const bins = 12

// The blocks that follow a circuit's encoding in the network's input. Those from
// blockOp on have a row for each sort of edit.
const (
	blockLag = iota
	blockVisits
	blockSecondEdit
	blockCNOTs
	blockGain
	blockGainShare
	blockCost
	blockOp
	blockMoment = blockOp + int(numOps)
	blockHeight = blockMoment + int(numOps)
	blockSmall  = blockHeight + int(numOps)
	numBlocks   = blockSmall + int(numOps)
)

// reader turns circuits and edits into the places of the network's input that are 1.
type reader struct {
	space    *qcirc.Space
	encoding qcirc.Encoding
	// blocks, wires and pairs are where those parts of the input start.
	blocks, wires, pairs, width int
}

func newReader(space *qcirc.Space, encoding qcirc.Encoding) reader {
	encoding.Space = space
	r := reader{space: space, encoding: encoding, blocks: encoding.Width()}
	r.wires = r.blocks + numBlocks*bins
	r.pairs = r.wires + 4*space.Qubits
	r.width = r.pairs + 2*space.Qubits*space.Qubits
	return r
}

// appendCircuit is the Encoding of as much of a body as fits.
func (r *reader) appendCircuit(hot []int32, whole qcirc.Circuit) []int32 {
	body := r.space.Body(whole)
	for slot := range r.encoding.Slots {
		if slot < len(body) {
			hot = r.appendGate(hot, slot, body[slot])
		} else {
			hot = r.encoding.AppendEmpty(hot, slot)
		}
	}
	return hot
}

func (r *reader) appendGate(hot []int32, slot int, g qcirc.Gate) []int32 {
	if slot >= r.encoding.Slots || !r.space.Has(g.Kind) {
		return hot
	}
	return r.encoding.AppendGate(hot, slot, g)
}

// place returns the place for a value in a block, the first or last if it lies beyond.
func (r *reader) place(block int, value float64) int32 {
	if !(value > 0) {
		value = 0
	}
	return int32(r.blocks + block*bins + int(min(value, bins-1)))
}

// view is an elite as the network reads it.
type view struct {
	*reader
	parent *elite
	hot    []int32
	// slope is what one CNOT buys, and top the CNOTs of the best circuit.
	slope float64
	top   int
}

func (r *reader) view(a *archive, parent *elite) *view {
	v := &view{reader: r, parent: parent, slope: a.slope(parent.cnots), top: a.top()}
	v.hot = append(r.appendCircuit(nil, parent.Circuit),
		r.place(blockLag, math.Ceil(2*a.lag(parent.cnots, parent.Value))), r.place(blockVisits, float64(parent.visits)))
	return v
}

// read returns the input for the parent with some edits.
func (v *view) read(p *proposal) []int32 {
	return v.appendEdits(append(make([]int32, 0, len(v.hot)+40), v.hot...), p)
}

// appendEdits appends the places that edits set. A new gate shares the slot of the
// gate that it comes before, so that the rest of the circuit keeps its places.
func (v *view) appendEdits(hot []int32, p *proposal) []int32 {
	c, prefix := v.parent.Circuit, len(v.space.Prefix)
	hot = append(hot, v.place(blockCNOTs, float64(p.cnots()+3)))
	if p.count == 2 {
		// Edits on the same wires interact, and those apart add up.
		shared := bits.OnesCount64(p.edits[0].mask(c) & p.edits[1].mask(c))
		hot = append(hot, v.place(blockSecondEdit, float64(shared)))
	}
	for i := range p.count {
		e := &p.edits[i]
		row, variant := int(e.op), 0.0
		if e.flip {
			variant = 1
		}
		hot = append(hot,
			v.place(blockOp+row, variant),
			v.place(blockMoment+row, 6*float64(max(e.at, e.cuts[0]))/float64(len(c)+1)),
			v.place(blockHeight+row, float64(bits.Len(uint(max(0, v.top-v.parent.cnots))))))
		if s := e.site; s != nil {
			hot = append(hot,
				v.place(blockGain, 9+math.Log2(s.gain/(v.slope+1e-300))/1.5),
				v.place(blockGainShare, -math.Log2(s.gain/v.parent.survey.bestGain)),
				v.place(blockCost, float64(s.cnots)))
			hot = v.appendGate(hot, e.at-prefix, s.gate)
			for _, g := range s.tree {
				hot = v.appendWires(hot, 0, g)
			}
		}
		for _, g := range e.gates[:e.count] {
			hot = v.appendWires(v.appendGate(hot, e.at-prefix, g), 0, g)
		}
		for _, cut := range e.cuts {
			if cut == none {
				continue
			}
			hot = v.appendWires(hot, 1, c[cut])
			if cut-prefix < v.encoding.Slots {
				hot = v.encoding.AppendEmpty(hot, cut-prefix)
			}
		}
	}
	return hot
}

// appendWires appends the qubits of a gate that is put in (side 0) or taken out.
func (r *reader) appendWires(hot []int32, side int, g qcirc.Gate) []int32 {
	n, target, control := r.space.Qubits, int(g.Target), int(g.Control)
	hot = append(hot, int32(r.wires+2*side*n+target))
	if control == qcirc.NoControl {
		return hot
	}
	return append(hot, int32(r.wires+(2*side+1)*n+control), int32(r.pairs+(side*n+min(target, control))*n+max(target, control)))
}
