package noise

import "qdd.dev/qdd/internal/transfer"

type stepKind uint8

const (
	// alone applies a wire's matrix to a digit.
	alone stepKind = iota
	// entangle applies a noisy CNOT from a digit to another, and then a wire's
	// matrix to the control.
	entangle
	// exchange swaps a digit with digit 0, on which no matrix can act.
	exchange
)

// step is one pass over the state.
type step struct {
	kind         stepKind
	digit, other int
	wire         int
	survival     float64
	// length is that of the state, with any qubit that enters here.
	length int
}

// conjugate[t][c] is the string that a CNOT swaps with the one that has Pauli t on
// the target and c on the control.
var conjugate = [4][4]struct {
	target, control int
	sign            float64
}{
	{{0, 0, 1}, {1, 1, 1}, {1, 2, 1}, {0, 3, 1}},
	{{1, 0, 1}, {0, 1, 1}, {0, 2, 1}, {1, 3, 1}},
	{{2, 3, 1}, {3, 2, 1}, {3, 1, -1}, {2, 0, 1}},
	{{3, 3, 1}, {2, 2, -1}, {2, 1, 1}, {3, 0, 1}},
}

// part is one Mix of a step. Its matrix is the wire's, with the columns scaled.
type part struct {
	to, from transfer.Streams
	holes    int
	scale    [4]float64
}

// parts returns one part, or one for each Pauli on a CNOT's target.
func (s *step) parts(room *[4]part) []part {
	along := transfer.Along(s.digit)
	if s.kind == alone {
		room[0] = part{along, along, transfer.Mask(s.digit), [4]float64{1, 1, 1, 1}}
		return room[:1]
	}
	across := transfer.Along(s.other)
	for t := range room {
		p := &room[t]
		p.holes = transfer.Mask(s.digit) | transfer.Mask(s.other)
		for c, source := range &conjugate[t] {
			p.to[c], p.from[c] = across[t]+along[c], across[source.target]+along[source.control]
			p.scale[c] = source.sign * s.survival
		}
	}
	room[0].scale[0] = 1
	return room[:]
}

func (p *part) scaled(m *transfer.Matrix) (scaled transfer.Matrix) {
	for r := range m {
		for c, scale := range &p.scale {
			scaled[r][c] = m[r][c] * scale
		}
	}
	return scaled
}

func (s *step) forward(after, before []float64, wires []wire) {
	if s.kind == exchange {
		transfer.Exchange(after, before, s.digit)
		return
	}
	var room [4]part
	for i := range s.parts(&room) {
		p := &room[i]
		m := p.scaled(&wires[s.wire].matrix)
		transfer.Mix(after, before, &m, &p.to, &p.from, p.holes)
	}
}

// backward turns the adjoint after the step into the earlier one, and sets the
// slope of the step's wire from the state before.
func (s *step) backward(earlier, adjoint, before []float64, wires []wire) {
	if s.kind == exchange {
		transfer.Exchange(earlier, adjoint, s.digit)
		return
	}
	w := &wires[s.wire]
	w.slope = transfer.Matrix{}
	var room [4]part
	for i := range s.parts(&room) {
		p := &room[i]
		var sums transfer.Matrix
		transfer.Correlate(&sums, adjoint, before, &p.to, &p.from, p.holes)
		for r := 1; r < len(sums); r++ {
			for c, scale := range &p.scale {
				w.slope[r][c] += scale * sums[r][c]
			}
		}
		m := p.scaled(&w.matrix)
		m = m.Transposed()
		transfer.Mix(earlier, adjoint, &m, &p.from, &p.to, p.holes)
	}
}
