package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"qdd.dev/qdd/internal/isa/isatest"
)

const guard = 12345.678

// guarded returns random entries at an odd alignment, and fails the test if the
// entries on either side change.
func guarded(t *testing.T, length int, rng *rand.Rand) []float64 {
	all := slices.Repeat([]float64{guard}, length+2*Line+1)
	v := all[Line+1:][:length:length]
	for i := range v {
		v[i] = rng.NormFloat64()
	}
	t.Cleanup(func() {
		if slices.ContainsFunc(slices.Concat(all[:Line+1], all[Line+1+length:]), func(x float64) bool { return x != guard }) {
			t.Errorf("a kernel wrote beside a vector of %d", length)
		}
	})
	return v
}

func expect(t *testing.T, what string, got, want []float64) {
	t.Helper()
	if !floats.EqualApprox(got, want, 1e-12) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func onEachPath(t *testing.T, test func(t *testing.T, rng *rand.Rand)) {
	isatest.EachPath(t, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
}

// sparseMask draws each bit, and One, with a chance of one in four.
func sparseMask(length int, rng *rand.Rand) uint64 {
	return rng.Uint64() & rng.Uint64() & (One | uint64(length-1))
}

// The draws meet every shape of rotation several times.
func TestRotations(t *testing.T) {
	onEachPath(t, func(t *testing.T, rng *rand.Rand) {
		shapes := map[uint64]bool{}
		for range 3000 {
			length := Block << rng.IntN(3)
			g := Permutation{rng.Uint64N(uint64(length)), rng.Uint64() & (One | uint64(4*length-1))}
			if control := sparseMask(4*length, rng); Parity(g.Flip&g.Sign) == 1 && Parity(g.Flip&control) == 0 {
				region := Region{rng.Uint64N(uint64(length)), rng.Uint64N(uint64(length)) | g.Flip | (Line - 1)}
				shapes[checkRotation(t, region, g, control, length, rng)] = true
			}
		}
		if want := 3 * (2*Line - 1); len(shapes) != want {
			t.Errorf("met %d shapes of %d", len(shapes), want)
		}
	})
}

func checkRotation(t *testing.T, region Region, g Permutation, control uint64, length int, rng *rand.Rand) (shape uint64) {
	sin, cos := math.Sincos(rng.NormFloat64())
	s := Sweep{make([]Rotation, 1), []float64{cos}, []float64{sin}, rng.IntN(2) == 0}
	region.Prepare(&s.Rotations[0], g, control)
	psi, lambda, base := guarded(t, length, rng), guarded(t, length, rng), uint64(length*rng.IntN(4))
	// rotated returns (cos + sin·G)v, with the idle entries times idle.
	rotated := func(v []float64, cos, sin, idle float64) (out []float64) {
		for i := range uint64(length) {
			if index := i | base | One; (i^region.Origin)&^region.Free == 0 && Parity(index&control) == 0 {
				out = append(out, cos*v[i]+sin*signOf(index&g.Sign)*v[i^g.Flip])
			} else {
				out = append(out, idle*v[i])
			}
		}
		return out
	}

	want := rotated(psi, cos, sin, 1)
	s.Forward(psi, base)
	expect(t, "forward", psi, want)

	slopes := []float64{1}
	want = slices.Concat(rotated(psi, cos, -sin, 1), rotated(lambda, cos, -sin, 1), []float64{1 + floats.Dot(lambda, rotated(psi, 0, 1, 0))})
	s.Backward(psi, lambda, base, slopes)
	expect(t, "backward", slices.Concat(psi, lambda, slopes), want)

	s.Cos[0], s.Sin[0], s.Probing, slopes[0] = 1, 0, true, 1
	s.Backward(psi, lambda, base, slopes)
	expect(t, "measure", slopes, []float64{1 + floats.Dot(lambda, rotated(psi, 0, 1, 0))})
	return s.Rotations[0].shape
}

func TestOperator(t *testing.T) {
	onEachPath(t, func(t *testing.T, rng *rand.Rand) {
		var b Builder
		var o Operator
		for round := range 30 {
			length := Block << (round % 9)
			var terms []Term
			for range round / 2 {
				flip := rng.Uint64N(uint64(length))
				for range 1 + rng.IntN(5) {
					// Equal magnitudes cancel on some blocks.
					terms = append(terms, Term{Permutation{flip, sparseMask(length, rng) &^ uint64(round%2*(Block-1))}, 0.3})
				}
			}
			b.Build(&o, terms)
			from := Block * rng.IntN(length/Block)
			src, dst, want := guarded(t, length, rng), guarded(t, length-from, rng), make([]float64, length)
			for _, term := range terms {
				for i := range uint64(length) {
					want[i] += term.Coefficient * signOf(term.Sign&(i|One)) * src[i^term.Flip]
				}
			}
			product := o.Apply(dst, src, from)
			expect(t, "apply", append(dst, product), append(want[from:], floats.Dot(want[from:], src[from:])))
		}
	})
}

func TestSinCos(t *testing.T) {
	onEachPath(t, func(t *testing.T, rng *rand.Rand) {
		angles, sin, cos := guarded(t, 800, rng), guarded(t, 800, rng), guarded(t, 800, rng)
		for i := range angles {
			angles[i] = []float64{float64(i/4) * math.Pi / 2, angles[i], angles[i] * 1000, angles[i] * MaxAngle / 8}[i%4]
		}
		SinCos(sin, cos, angles)
		for i, angle := range angles {
			if !(math.Abs(sin[i]-math.Sin(angle)) < 1e-15 && math.Abs(cos[i]-math.Cos(angle)) < 1e-15) {
				t.Errorf("%v has the sine %v and the cosine %v", angle, sin[i], cos[i])
			}
		}
	})
}

func TestGatherAndScatter(t *testing.T) {
	onEachPath(t, func(t *testing.T, rng *rand.Rand) {
		v, tile, starts := guarded(t, 64, rng), guarded(t, 16, rng), []uint64{0, 40}
		Gather(tile, v, 24, starts)
		expect(t, "gather", tile, slices.Concat(v[24:32], v[48:56]))
		want := slices.Concat(v[:8], tile[:8], v[16:32], tile[8:], v[40:])
		Scatter(tile, v, 8, starts)
		expect(t, "scatter", v, want)
	})
}

func TestLinearAlgebra(t *testing.T) {
	onEachPath(t, func(t *testing.T, rng *rand.Rand) {
		const rows, width = 21, 24
		a, b, x := guarded(t, width, rng), guarded(t, width, rng), guarded(t, width, rng)
		matrix, product := guarded(t, rows*width, rng), guarded(t, width, rng)
		for _, v := range [][]float64{a[rows:], b[rows:], matrix} {
			clear(v)
		}
		// Two updates of zero make 2(abᵀ + baᵀ).
		UpdateAndMultiply(matrix, a, b, x, product)
		UpdateAndMultiply(matrix, a, b, x, product)
		want := floats.ScaleTo(make([]float64, width), 2*floats.Dot(b, x), a)
		floats.AddScaled(want, 2*floats.Dot(a, x), b)
		expect(t, "the product", product, want)
		Combine(a, 2*Dot(b, x), a, 2*Dot(a, x), b)
		expect(t, "the combination", a, want)
	})
}
