package kernel

import "slices"

// Sweep is a list of rotations with their angles.
type Sweep struct {
	Rotations []Rotation
	Cos, Sin  []float64
	// Probing says that looking for rotations by zero will pay. They then cost
	// nothing forwards, and about a third backwards.
	Probing bool
}

// Part returns the sweep of some of the rotations.
func (s *Sweep) Part(from, to int) Sweep {
	return Sweep{s.Rotations[from:to], s.Cos[from:to], s.Sin[from:to], s.Probing}
}

// run returns the last rotation, going from first by step, up to which all or
// none are by zero, and which of the two holds.
func (s *Sweep) run(first, step int) (last int, zero bool) {
	isZero := func(k int) bool { return s.Sin[k] == 0 && s.Cos[k] == 1 }
	last, zero = first, isZero(first)
	for uint(last+step) < uint(len(s.Rotations)) && isZero(last+step) == zero {
		last += step
	}
	return last, zero
}

// Forward applies the rotations to psi, first to last. The vector may be part of
// a longer one: base holds the index bits above its length.
func (s *Sweep) Forward(psi []float64, base uint64) {
	if !s.Probing {
		forward(s, psi, base|One)
		return
	}
	for first := 0; first < len(s.Rotations); {
		last, zero := s.run(first, 1)
		if part := s.Part(first, last+1); !zero {
			forward(&part, psi, base|One)
		}
		first = last + 1
	}
}

// Backward undoes the rotations on psi and on lambda, last to first. On the way
// it adds ⟨lambda|G|psi⟩, over the selected entries, to each rotation's slope.
func (s *Sweep) Backward(psi, lambda []float64, base uint64, slopes []float64) {
	lambda, slopes = lambda[:len(psi)], slopes[:len(s.Rotations)]
	if !s.Probing {
		backward(s, psi, base|One, lambda, slopes)
		return
	}
	for last := len(s.Rotations) - 1; last >= 0; {
		first, zero := s.run(last, -1)
		if part := s.Part(first, last+1); zero {
			measure(&part, psi, base|One, lambda, slopes[first:last+1])
		} else {
			backward(&part, psi, base|One, lambda, slopes[first:last+1])
		}
		last = first - 1
	}
}

func forwardGo(s *Sweep, psi []float64, base uint64) {
	for k := range s.Rotations {
		turn(&s.Rotations[k], psi, base, s.Cos[k], s.Sin[k])
	}
}

func backwardGo(s *Sweep, psi []float64, base uint64, lambda, slopes []float64) {
	for k := range slices.Backward(s.Rotations) {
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
