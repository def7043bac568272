package pauli

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// hermitianTolerance is the imaginary part, as a share of the largest
// coefficient, that counts as another tool's rounding error.
const hermitianTolerance = 1e-12

// written is a term as the text gives it, before equal strings are added up.
type written struct {
	coefficient complex128
	x, z        uint64
	line        int
}

// times multiplies two terms. With each string as i^(x·z)·X^x·Z^z, bringing the
// product into that form costs a power of i.
func (a written) times(b written) written {
	x, z := a.x^b.x, a.z^b.z
	power := bits.OnesCount64(a.x&a.z) + bits.OnesCount64(b.x&b.z) + 2*bits.OnesCount64(a.z&b.x) - bits.OnesCount64(x&z)
	return written{a.coefficient * b.coefficient * [...]complex128{1, 1i, -1, -1i}[power&3], x, z, a.line}
}

// traits say how an operand was written, which decides what may stand beside it.
type traits uint8

const (
	hasNumber traits = 1 << iota
	hasPauli
	hasLabel // a dense label, or a bare I
)

// operand is the value of a part of the text.
type operand struct {
	traits
	terms []written
	// items has the entries of a list, which is their sum unless it is paired
	// with another list.
	items []operand
}

func (o operand) isNumber() bool { return o.traits == hasNumber }

func scalar(c complex128, t traits, line int) operand {
	return operand{traits: t, terms: []written{{coefficient: c, line: line}}}
}

// plus reuses the memory of a.
func (p *parser) plus(a, b operand) operand {
	if p.inBrackets && a.isNumber() && b.isNumber() && len(a.terms) == 1 && len(b.terms) == 1 {
		a.terms[0].coefficient += b.terms[0].coefficient
		return a
	}
	if !p.afford(len(a.terms)+len(b.terms), len(b.terms)) {
		return a
	}
	return operand{traits: a.traits | b.traits, terms: append(a.terms, b.terms...)}
}

// times reuses the memory of a.
func (p *parser) times(a, b operand) operand {
	if both := a.traits | b.traits; a.traits&hasPauli != 0 && b.traits&hasPauli != 0 && both&hasLabel != 0 {
		p.fail("a label without qubit numbers is multiplied by another operator: write one label, as XIZ, or number each, as X0 Z2")
	}
	count := len(a.terms) * len(b.terms)
	if !p.afford(count, count) {
		return a
	}
	terms := a.terms[:0]
	if len(b.terms) > 1 {
		terms = make([]written, 0, count)
	}
	for _, left := range a.terms {
		for _, right := range b.terms {
			t := left.times(right)
			if len(b.terms) > 1 {
				t.line = right.line
			}
			terms = append(terms, t)
		}
	}
	return operand{traits: a.traits | b.traits, terms: terms}
}

// afford checks the size of a result, and the work of making it.
func (p *parser) afford(terms, steps int) bool {
	p.steps += steps
	switch {
	case terms > MaxTerms:
		p.fail("the Hamiltonian has more than %d terms, which is the limit", MaxTerms)
	case p.steps > maxSteps:
		p.fail("the products take more than %d steps to multiply out, which is the limit: write a plain sum of terms", maxSteps)
	}
	return p.err == nil
}

// hermitian adds up equal strings, and checks that what is left is real.
func (p *parser) hermitian(all []written) []Term {
	places := make(map[[2]uint64]int, len(all))
	merged, largest := all[:0], 0.0
	for _, t := range all {
		largest = max(largest, cmplx.Abs(t.coefficient))
		place, seen := places[[2]uint64{t.x, t.z}]
		switch {
		case !seen:
			places[[2]uint64{t.x, t.z}] = len(merged)
			merged = append(merged, t)
		case math.Abs(imag(t.coefficient)) > math.Abs(imag(merged[place].coefficient)):
			merged[place].line = t.line
			fallthrough
		default:
			merged[place].coefficient += t.coefficient
		}
	}
	terms := make([]Term, len(merged))
	for i, t := range merged {
		terms[i] = Term{Coefficient: real(t.coefficient), X: t.x, Z: t.z}
		switch {
		case !(cmplx.Abs(t.coefficient) <= maxCoefficient):
			p.failAt(t.line, "the coefficient of %s is larger than %g, which is the limit", terms[i].factors(), maxCoefficient)
		case math.Abs(imag(t.coefficient)) > hermitianTolerance*largest:
			p.failAt(t.line, "coefficient %g%+gj of %s is not real, so this operator is not Hermitian",
				real(t.coefficient)+0, imag(t.coefficient), terms[i].factors())
		}
	}
	return terms
}
