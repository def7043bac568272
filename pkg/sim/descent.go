package sim

import (
	"context"
	"math"

	"qdd.dev/qdd/internal/kernel"
)

// function is a smooth function of angles.
type function interface {
	// evaluate returns the value at x and sets the gradient. Both slices may be
	// longer than the function has angles.
	evaluate(x, gradient []float64) float64
}

// point is a place where a function was evaluated. Its slices are padded with
// zeros to whole lines.
type point struct {
	x, gradient []float64
	value       float64
}

// descent finds a local minimum by a quasi-Newton method.
type descent struct {
	function      function
	tolerance     float64
	maxIterations int

	angles      int
	here, trial point
	// direction is the step to try next. After a line search it is the step taken,
	// and change is what that did to the gradient.
	direction, change []float64
	dense             denseBFGS
	limited           limitedBFGS
}

const (
	// maxMove is the most that one step changes an angle, in radians.
	maxMove = 2.0
	// maxTrials is the most evaluations in one line search.
	maxTrials = 20
	// sufficientFall and sufficientFlattening are the constants of the Wolfe conditions.
	sufficientFall       = 1e-4
	sufficientFlattening = 0.9
)

func (d *descent) moveTo(x []float64) {
	d.angles = len(x)
	for _, v := range [...]*[]float64{&d.here.x, &d.here.gradient, &d.trial.x, &d.trial.gradient, &d.direction, &d.change} {
		*v = resized(*v, kernel.Padded(len(x)))
		clear(*v)
	}
	copy(d.here.x, x)
	d.here.value = d.function.evaluate(d.here.x, d.here.gradient)
}

// descend moves here downhill until it converges or can go no further. The
// inverse Hessian and stop are optional, and as VQE.Descend describes them.
func (d *descent) descend(ctx context.Context, inverse []float64, stop func(value float64) bool) {
	var model curvature = &d.dense
	if d.angles > maxDenseAngles && len(inverse) == 0 {
		model = &d.limited
	}
	fresh := len(inverse) == 0
	if !fresh {
		d.dense.load(d.angles, inverse, d.here.gradient, d.direction)
		defer d.dense.store(inverse)
	}
	for range d.maxIterations {
		steepest := largest(d.here.gradient)
		if !(steepest > d.tolerance) {
			return
		}
		if fresh {
			model.reset(d.angles)
			kernel.Scale(d.direction, -firstMove/steepest, d.here.gradient)
		}
		switch {
		case d.searchLine(ctx):
			fresh = !model.next(d.direction, d.change, d.here.gradient)
			if stop != nil && stop(d.here.value) {
				return
			}
		case fresh:
			return
		default:
			fresh = true
		}
	}
}

// firstMove is how far the steepest angle goes when nothing is known of the curvature.
const firstMove = 1.5

// searchLine moves here along the direction to a point that is lower and
// flatter, and reports whether it found one.
func (d *descent) searchLine(ctx context.Context) bool {
	slope := kernel.Dot(d.direction, d.here.gradient)
	// Close to a minimum the fall drowns in rounding, and only slopes can be trusted.
	rounding := 0x1p-48 * (1 + math.Abs(d.here.value))
	longest := maxMove / largest(d.direction)
	length := min(1, longest)
	for trials := 0; trials < maxTrials && slope < 0 && ctx.Err() == nil; trials++ {
		kernel.Combine(d.trial.x, 1, d.here.x, length, d.direction)
		d.trial.value = d.function.evaluate(d.trial.x, d.trial.gradient)
		rise, newSlope := d.trial.value-d.here.value, kernel.Dot(d.direction, d.trial.gradient)
		if math.Abs(rise) < rounding {
			rise = length * (slope + newSlope) / 2
		}
		switch {
		case !(rise <= sufficientFall*length*slope):
			length *= cubicMinimum(rise, length*slope, length*newSlope)
			longest = length
		case newSlope < sufficientFlattening*slope && length < longest:
			length = min(4*length, longest)
		default:
			kernel.Scale(d.direction, length, d.direction)
			kernel.Combine(d.change, 1, d.trial.gradient, -1, d.here.gradient)
			d.here, d.trial = d.trial, d.here
			return true
		}
	}
	return false
}

// cubicMinimum returns where between 0 and 1 the cubic with this rise and these
// slopes at its ends is lowest, keeping clear of both ends.
func cubicMinimum(rise, slope0, slope1 float64) float64 {
	a := slope0 + slope1 - 3*rise
	b := math.Sqrt(a*a - slope0*slope1)
	if at := 1 - (slope1+b-a)/(slope1-slope0+2*b); at > 0.05 {
		return min(at, 0.7)
	}
	return 0.05
}

// largest returns the largest magnitude in v.
func largest(v []float64) float64 {
	// The bits of magnitudes sort as they do, and compare without a branch.
	var most uint64
	for _, x := range v {
		most = max(most, math.Float64bits(x)<<1)
	}
	return math.Float64frombits(most >> 1)
}
