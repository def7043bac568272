package sim

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

const (
	// DefaultRestarts keeps the labels that miss the best of 16 starts by more than
	// 0.01 safely below 5% on each of the paper's datasets.
	DefaultRestarts = 7
	// DefaultTolerance is the Tolerance that zero stands for.
	DefaultTolerance = 1e-5
)

// VQESettings says how hard a VQE tries. The zero value is one run to
// DefaultTolerance.
type VQESettings struct {
	// Restarts is the number of runs from random angles, after the one from the
	// circuit's own. One that settles above an earlier run is ended early.
	Restarts int
	// Tolerance ends a run once no derivative is larger. It may be as low as 1e-10.
	Tolerance float64
	// MaxIterations ends a run that has not converged. Zero allows 200, and 50 more
	// for each parameter.
	MaxIterations int
}

// VQE minimises an Objective over the angles of circuits, for one goroutine.
// It allocates only to grow.
type VQE struct {
	// Settings may be changed between calls.
	Settings VQESettings

	function ansatzFunction
	descent  descent
	// start and best are values of the parameters.
	start, best []float64
	lowest      float64
}

// NewVQE returns a VQE with an Evaluator of its own.
func NewVQE(objective Objective, settings VQESettings) *VQE {
	v := &VQE{Settings: settings, function: ansatzFunction{evaluator: objective.NewEvaluator()}}
	v.descent.function = &v.function
	return v
}

// Evaluator returns the VQE's own Evaluator, which the caller may use between calls.
func (v *VQE) Evaluator() Evaluator { return v.function.evaluator }

// Evaluations returns how often this VQE has evaluated its Objective so far.
func (v *VQE) Evaluations() int { return v.function.evaluations }

// Minimize sets the circuit's angles to the best that it finds, and returns their
// value, which is never above that of the given angles. Frozen gates stay as they
// are. The other angles end within ±π, or ±2π for a controlled rotation. Without
// restarts, rng is not used.
func (v *VQE) Minimize(c qcirc.Circuit, rng *rand.Rand) float64 {
	value, _ := v.MinimizeContext(context.Background(), c, rng)
	return value
}

// MinimizeContext is Minimize, but stops within an evaluation or two of the
// context's end. It then returns the context's error with the best found so far.
func (v *VQE) MinimizeContext(ctx context.Context, c qcirc.Circuit, rng *rand.Rand) (float64, error) {
	v.start = v.function.reset(qcirc.Ansatz{Circuit: c}, v.start[:0])
	return v.minimize(ctx, rng)
}

// MinimizeAnsatz is MinimizeContext over an ansatz's free parameters, which start
// at zero, and over its other rotations that are not frozen. It leaves the ansatz
// as it is, and returns the circuit with its angles bound.
func (v *VQE) MinimizeAnsatz(ctx context.Context, a qcirc.Ansatz, rng *rand.Rand) (qcirc.Circuit, float64, error) {
	a.Circuit = slices.Clone(a.Circuit)
	v.start = v.function.reset(a, v.start[:0])
	value, err := v.minimize(ctx, rng)
	return a.Circuit, value, err
}

// Descend is one run for a caller that knows more than Minimize can. It sets the
// angles and returns their value as Minimize does, but trusts its start not to be
// near a saddle, unless the whole gradient is zero there.
//
// Unless nil, inverse is a symmetric positive definite guess at the inverse Hessian
// by the circuit's parameters, row by row. Descend overwrites it with its own last
// estimate.
//
// Unless nil, stop gets the value after each iteration, and can end the run.
func (v *VQE) Descend(c qcirc.Circuit, inverse []float64, stop func(value float64) bool) float64 {
	d := &v.descent
	v.start = v.function.reset(qcirc.Ansatz{Circuit: c}, v.start[:0])
	v.begin()
	if largest(d.here.gradient) <= d.tolerance && nudge(v.start, d.here.gradient, d.tolerance) {
		d.moveTo(v.start)
	}
	d.descend(context.Background(), inverse, stop)
	v.keepIfLower()
	v.function.bind(v.best)
	return v.lowest
}

func (v *VQE) minimize(ctx context.Context, rng *rand.Rand) (float64, error) {
	f, d := &v.function, &v.descent
	if len(v.start) == 0 {
		return f.evaluate(nil, nil), ctx.Err()
	}
	v.begin()
	if nudge(v.start, d.here.gradient, d.tolerance) {
		d.moveTo(v.start)
	}
	d.descend(ctx, nil, nil)
	v.keepIfLower()
	for run := 0; run < v.Settings.Restarts && ctx.Err() == nil; run++ {
		f.draw(v.start, rng)
		d.moveTo(v.start)
		d.descend(ctx, nil, v.hopeless(d.here.value))
		v.keepIfLower()
	}
	f.bind(v.best)
	return v.lowest, ctx.Err()
}

// patience is how many iterations for each parameter a restart gets to catch up
// with the best run, at the pace of its last two.
const patience = 10

// hopeless returns the test that ends a restart that is settling above the best.
func (v *VQE) hopeless(start float64) func(value float64) bool {
	last, beforeLast := start, start
	return func(value float64) bool {
		pace := (beforeLast - value) / 2
		last, beforeLast = value, last
		return value-v.lowest > pace*float64(patience*len(v.start))
	}
}

// begin evaluates the start, which is the best until something beats it.
func (v *VQE) begin() {
	d := &v.descent
	d.tolerance = cmp.Or(v.Settings.Tolerance, DefaultTolerance)
	d.maxIterations = cmp.Or(v.Settings.MaxIterations, 200+50*len(v.start))
	v.function.wrap(v.start)
	d.moveTo(v.start)
	v.best, v.lowest = append(v.best[:0], v.start...), d.here.value
}

func (v *VQE) keepIfLower() {
	found, value := v.descent.here.x[:len(v.best)], v.descent.here.value
	if value < v.lowest && v.function.wrap(found) {
		value = v.function.evaluate(found, nil)
	}
	if value < v.lowest {
		v.lowest = value
		copy(v.best, found)
	}
}

// nudge moves a starting point off a possible saddle, which no descent would
// leave, and reports whether it moved. Symmetry puts saddles where angles are
// multiples of π/2, above all zero.
func nudge(x, gradient []float64, tolerance float64) (moved bool) {
	stationary := largest(gradient) <= tolerance
	for i := range x {
		quarters := x[i] / (math.Pi / 2)
		if !stationary && math.Abs(quarters-math.RoundToEven(quarters)) > 1e-4 {
			continue
		}
		// An angle with a slope will move anyway, and need only differ from its mirror images.
		size := 0.1
		if math.Abs(gradient[i]) > tolerance {
			size = 0.001
		}
		// Multiples of the golden ratio spread evenly, and no two are alike.
		_, fraction := math.Modf(float64(i+1) * math.Phi)
		x[i] += size * (fraction - 0.5 + math.Copysign(0.5, fraction-0.5))
		moved = true
	}
	return moved
}
