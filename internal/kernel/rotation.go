package kernel

import (
	"iter"
	"math/bits"
)

// Rotation is the matrix cos + sin·G, for an antisymmetric Permutation G, on
// the entries that a control selects. It turns each pair of entries i and
// i^G.Flip in their plane.
type Rotation = struct {
	flip, sign, control uint64
	// The walk over lines meets each pair once. It visits origin plus every subset
	// of the bits of walk.
	origin, walk uint64
	// Where the control selects whole lines, setting this bit leads from an idle
	// line of the walk to a selected one.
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

// Region is the indices that differ from Origin only in the bits of Free, which
// include those of a line.
type Region struct {
	Origin, Free uint64
}

// Whole returns the region of every index of a vector.
func Whole(length int) Region { return Region{Free: uint64(length - 1)} }

// Prepare sets r to a rotation within the region, which must hold g's flip. It
// acts on the entries i for which i|One has an even number of the bits of control,
// so a zero control selects all. Both entries of a pair must agree in that.
func (region Region) Prepare(r *Rotation, g Permutation, control uint64) {
	// Gates come in no order that a processor could predict, so nothing here branches.
	within, lines := control&region.Free, region.Free&^(Line-1)
	byLane := nonzero(within % Line)
	pivot := lowestBit(g.Flip & lines)
	mend := lowestBit(within&^pivot) & (byLane - 1)
	r.flip, r.sign, r.control = g.Flip, g.Sign, control
	r.origin, r.walk, r.mend = region.Origin&^region.Free, lines&^pivot&^mend, mend
	r.shape = g.Flip%Line | nonzero(pivot)*shapeTwoLines | nonzero(mend)*shapeLineControl | byLane*shapeLaneControl
}

func lowestBit(mask uint64) uint64 { return mask & -mask }

// nonzero returns 1 unless the mask, which is below One, is 0.
func nonzero(mask uint64) uint64 { return -mask >> 63 }

// turn is one rotation in plain Go, and slope is its ⟨lambda|G|psi⟩.
func turn(r *Rotation, v []float64, base uint64, cos, sin float64) {
	laneSigns, flip := &signs[r.sign%Line], r.flip%Line
	for line := range lines(r, base) {
		a, b, signedSin := lineAt(v, line.index), lineAt(v, line.index^r.flip), sin*line.sign
		for lanes := line.lanes; lanes != 0; lanes &= lanes - 1 {
			i := uint64(bits.TrailingZeros8(lanes)) % Line
			x, y, s := a[i], b[i^flip], signedSin*laneSigns[i]
			a[i], b[i^flip] = cos*x+s*y, cos*y-s*x
		}
	}
}

func slope(r *Rotation, psi, lambda []float64, base uint64) (sum float64) {
	laneSigns, flip := &signs[r.sign%Line], r.flip%Line
	for line := range lines(r, base) {
		a, b := lineAt(psi, line.index), lineAt(psi, line.index^r.flip)
		p, q := lineAt(lambda, line.index), lineAt(lambda, line.index^r.flip)
		var share float64
		for lanes := line.lanes; lanes != 0; lanes &= lanes - 1 {
			i := uint64(bits.TrailingZeros8(lanes)) % Line
			share += laneSigns[i] * (p[i]*b[i^flip] - q[i^flip]*a[i])
		}
		sum += line.sign * share
	}
	return sum
}

func lineAt(v []float64, index uint64) *[Line]float64 { return (*[Line]float64)(v[index&^(Line-1):]) }

// walkedLine is a stop on a rotation's walk.
type walkedLine struct {
	index uint64
	sign  float64
	// lanes has a bit for one entry of each selected pair.
	lanes uint8
}

func lines(r *Rotation, base uint64) iter.Seq[walkedLine] {
	// evenLanes[mask] has a bit for each lane with an even number of the mask's bits.
	const evenLanes = "\xff\x55\x33\x99\x0f\xa5\xc3\x69"
	return func(yield func(walkedLine) bool) {
		selected, once := evenLanes[r.control%Line], evenLanes[lowestBit(r.flip)%Line]
		if r.flip >= Line {
			once = 0xff
		}
		for subset := uint64(0); ; {
			i := r.origin | subset
			i |= r.mend * Parity(r.control&(base|i))
			lanes := once & (selected ^ -uint8(Parity(r.control&(base|i))))
			if subset = (subset - r.walk) & r.walk; !yield(walkedLine{i, signOf(r.sign & (base | i)), lanes}) || subset == 0 {
				return
			}
		}
	}
}
