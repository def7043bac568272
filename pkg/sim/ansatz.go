package sim

import (
	"math"
	"math/rand/v2"

	"qdd.dev/qdd/pkg/qcirc"
)

// ansatzFunction is an Objective as a function of the parameters of one circuit.
type ansatzFunction struct {
	evaluator   Evaluator
	evaluations int

	circuit qcirc.Circuit
	// links is in the order of the gates.
	links []link
	// periods has, for each parameter, a shift that keeps the state, or zero if
	// none is known.
	periods []float64
	// slopes is the gradient by the angles of the circuit's rotations.
	slopes []float64
}

// link is one parameter's share in one gate's angle.
type link struct {
	qcirc.Use
	// slot is the gate's place among the rotations.
	slot int
	// The first link of a gate sets its angle, starting from offset. Others add to it.
	first  bool
	offset float64
}

// reset takes the ansatz's free parameters, and one more for each rotation that
// has none and is not frozen. It appends their starting values to x. Evaluations
// write their angles into a.Circuit.
func (f *ansatzFunction) reset(a qcirc.Ansatz, x []float64) []float64 {
	f.circuit, f.links, f.periods = a.Circuit, f.links[:0], f.periods[:0]
	for range a.Names {
		x = append(x, 0)
	}
	slot, uses := 0, a.Uses
	for i, g := range a.Circuit {
		if !g.Kind.IsRotation() {
			continue
		}
		first := true
		for ; len(uses) > 0 && uses[0].Gate == i; uses, first = uses[1:], false {
			if !g.Frozen {
				f.links = append(f.links, link{uses[0], slot, first, g.Angle})
			}
		}
		if first && !g.Frozen {
			f.links = append(f.links, link{qcirc.Use{Gate: i, Parameter: len(x), Scale: 1}, slot, true, 0})
			x = append(x, g.Angle)
		}
		slot++
	}
	f.slopes = resized(f.slopes, slot+1)[:slot]
	f.findPeriods(len(x))
	return x
}

// findPeriods uses that a full turn is only a global phase, unless it is controlled.
func (f *ansatzFunction) findPeriods(parameters int) {
	for range parameters {
		f.periods = append(f.periods, 2*math.Pi)
	}
	for _, l := range f.links {
		switch period := &f.periods[l.Parameter]; {
		case l.Scale != math.Trunc(l.Scale):
			*period = 0
		case *period != 0 && f.circuit[l.Gate].Kind.Def().Controlled:
			*period = 4 * math.Pi
		}
	}
}

func (f *ansatzFunction) bind(x []float64) {
	for i := range f.links {
		l := &f.links[i]
		angle := &f.circuit[l.Gate].Angle
		if l.first {
			*angle = l.offset
		}
		*angle += l.Scale * x[l.Parameter]
	}
}

// evaluate returns the value at x, and sets the gradient unless it is nil.
func (f *ansatzFunction) evaluate(x, gradient []float64) float64 {
	f.evaluations++
	f.bind(x)
	if gradient == nil {
		return f.evaluator.Evaluate(f.circuit, nil)
	}
	value := f.evaluator.Evaluate(f.circuit, f.slopes)
	clear(gradient)
	for i := range f.links {
		l := &f.links[i]
		gradient[l.Parameter] += l.Scale * f.slopes[l.slot]
	}
	return value
}

// wrap brings each parameter within half a period of zero, and reports whether
// any changed.
func (f *ansatzFunction) wrap(x []float64) (changed bool) {
	for i, period := range f.periods {
		if period != 0 && math.Abs(x[i]) > period/2 {
			// Sincos reduces even a huge angle exactly, which subtracting periods does not.
			perTurn := period / (2 * math.Pi)
			x[i], changed = perTurn*math.Atan2(math.Sincos(x[i]/perTurn)), true
		}
	}
	return changed
}

// draw sets each parameter uniformly over its period.
func (f *ansatzFunction) draw(x []float64, rng *rand.Rand) {
	for i, period := range f.periods {
		x[i] = (rng.Float64() - 0.5) * max(period, 2*math.Pi)
	}
}
