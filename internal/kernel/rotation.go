package kernel

import "math/bits"

// Rotation is the matrix cos + sin·G, for an antisymmetric Permutation G, on
// the entries that a control selects. It turns each pair of entries i and
// i^G.Flip in their plane.
type Rotation = struct {
	flip, sign, control uint64
	// holes are the index bits that the walk over lines leaves clear, so that it
	// meets each pair once.
	holes uint64
	// mend is one of the holes. Where the control selects whole lines, setting it
	// leads from an idle line to a selected one.
	mend uint64
	// shape picks the assembly loop: the flip within a line, and the flags below.
	shape uint64
}

// The flags of Rotation.shape.
const (
	shapeTwoLines    = Line << iota // a pair lies in two lines
	shapeLineControl                // the control selects whole lines
	shapeLaneControl                // the control selects entries within lines
)

// NewRotation prepares a rotation for vectors of one length, which must exceed
// g.Flip. It acts on the entries i for which i|One has an even number of the bits
// of control, so a zero control selects all. Both entries of a pair must agree.
func NewRotation(g Permutation, control uint64, length int) Rotation {
	r := Rotation{flip: g.Flip, sign: g.Sign, control: control, shape: g.Flip % Line}
	if g.Flip >= Line {
		r.holes = highestBit(g.Flip)
		r.shape |= shapeTwoLines
	}
	switch within := control & uint64(length-1); {
	case within%Line != 0:
		r.shape |= shapeLaneControl
	case within != 0:
		r.mend = highestBit(within &^ r.holes)
		r.holes |= r.mend
		r.shape |= shapeLineControl
	}
	return r
}

func highestBit(mask uint64) uint64 { return 1 << 63 >> bits.LeadingZeros64(mask) }

// Sweep is a list of rotations with their angles.
type Sweep struct {
	Rotations []Rotation
	Cos, Sin  []float64
}

// Forward applies the rotations to psi, first to last. The vector may be part of
// a longer one: base holds the index bits above its length.
func (s *Sweep) Forward(psi []float64, base uint64) { forward(s, psi, base|One) }

// Backward undoes the rotations on psi and on lambda, last to first. On the way
// it adds ⟨lambda|G|psi⟩, over the selected entries, to each rotation's slope.
func (s *Sweep) Backward(psi, lambda []float64, base uint64, slopes []float64) {
	backward(s, psi, base|One, lambda[:len(psi)], slopes[:len(s.Rotations)])
}

// Measure adds to the slopes as Backward does, but turns nothing and reads no angle.
func (s *Sweep) Measure(psi, lambda []float64, slopes []float64) {
	measure(s, psi, One, lambda[:len(psi)], slopes[:len(s.Rotations)])
}

func forwardGo(s *Sweep, psi []float64, base uint64) {
	for k := range s.Rotations {
		turn(&s.Rotations[k], psi, base, s.Cos[k], s.Sin[k])
	}
}

func backwardGo(s *Sweep, psi []float64, base uint64, lambda, slopes []float64) {
	for k := len(s.Rotations) - 1; k >= 0; k-- {
		r := &s.Rotations[k]
		slopes[k] += slope(r, psi, lambda, base)
		turn(r, psi, base, s.Cos[k], -s.Sin[k])
		turn(r, lambda, base, s.Cos[k], -s.Sin[k])
	}
}

func measureGo(s *Sweep, psi []float64, base uint64, lambda, slopes []float64) {
	for k := range s.Rotations {
		slopes[k] += slope(&s.Rotations[k], psi, lambda, base)
	}
}

func turn(r *Rotation, v []float64, base uint64, cos, sin float64) {
	flip, sign, control, hole := r.flip, r.sign, r.control, highestBit(r.flip)
	for i := uint64(0); i < uint64(len(v)); i = (i + hole + 1) &^ hole {
		if control == 0 || Parity(control&(base|i)) == 0 {
			a, b, s := v[i], v[i^flip], sin*signOf(sign&(base|i))
			v[i], v[i^flip] = cos*a+s*b, cos*b-s*a
		}
	}
}

func slope(r *Rotation, psi, lambda []float64, base uint64) (sum float64) {
	flip, sign, control, hole := r.flip, r.sign, r.control, highestBit(r.flip)
	for i := uint64(0); i < uint64(len(psi)); i = (i + hole + 1) &^ hole {
		if control == 0 || Parity(control&(base|i)) == 0 {
			sum += signOf(sign&(base|i)) * (lambda[i]*psi[i^flip] - lambda[i^flip]*psi[i])
		}
	}
	return sum
}
