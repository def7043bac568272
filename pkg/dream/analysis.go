package dream

import (
	"cmp"
	"math"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
)

// value returns the energy, or without one the prediction.
func (s *Sample) value() float64 {
	if s.Energy != nil {
		return *s.Energy
	}
	return s.Prediction
}

// cost returns the energy, or without one the prediction's distance from the target.
func (s *Sample) cost(target float64) float64 {
	if s.Energy != nil {
		return *s.Energy
	}
	return math.Abs(s.Prediction - target)
}

// Best returns the first step with the lowest energy or, without labels, the one
// that is predicted to be nearest to the target.
func (d Dream) Best(target float64) Step {
	return slices.MinFunc(d.Steps, func(a, b Step) int { return cmp.Compare(a.cost(target), b.cost(target)) })
}

// Interpretation says what a run's dreams did to their circuits.
type Interpretation struct {
	Changes  []Change  `json:"changes"`
	Edits    []Effect  `json:"edits"`
	Patterns []Pattern `json:"patterns"`
	// Reach is nil if no dream was measured.
	Reach *ReachChange `json:"reach,omitempty"`
}

// ReachChange is the mean Reach of the initial and of the final circuits.
type ReachChange struct {
	// Dreams counts those that were measured.
	Dreams  int   `json:"dreams"`
	Initial Reach `json:"initial"`
	Final   Reach `json:"final"`
}

// Analysis sums up dreams with their controls, and keeps none of their circuits.
// Its results need at least one dream.
type Analysis struct {
	space  *qcirc.Space
	target float64

	bestDream          int
	bestCost           float64
	outcomes, controls []Outcome
	// initial and final hold predictions, and approach the change in their distance from the target.
	initial, final, approach series
	squaredError             float64
	labelledSteps            int

	shapes   [][3]Shape
	effects  effects
	patterns patterns
	reaches  [2][]Reach
}

// NewAnalysis returns an Analysis of dreams in a space, towards a target.
func NewAnalysis(space *qcirc.Space, target float64) *Analysis {
	return &Analysis{space: space, target: target, bestCost: math.Inf(1), effects: effects{}, patterns: patterns{}}
}

// Add takes in one dream.
func (a *Analysis) Add(d Dream) {
	first, best, last := &d.Steps[0], d.Best(a.target), &d.Steps[len(d.Steps)-1]
	if cost := best.cost(a.target); cost < a.bestCost {
		a.bestDream, a.bestCost = d.Index, cost
	}
	a.initial, a.final = append(a.initial, first.Prediction), append(a.final, last.Prediction)
	a.approach = append(a.approach, math.Abs(last.Prediction-a.target)-math.Abs(first.Prediction-a.target))
	if first.Energy != nil {
		a.outcomes, a.controls = append(a.outcomes, d.Outcome()), append(a.controls, d.ControlOutcome())
		for _, s := range d.Steps {
			miss := s.Prediction - *s.Energy
			a.squaredError += miss * miss
		}
		a.labelledSteps += len(d.Steps)
	}

	a.shapes = append(a.shapes, [3]Shape{ShapeOf(first.Circuit), ShapeOf(best.Circuit), ShapeOf(last.Circuit)})
	for i := 1; i < len(d.Steps); i++ {
		a.effects.add(&d.Steps[i-1].Sample, &d.Steps[i].Sample)
	}
	a.patterns.add(a.space.Body(best.Circuit), a.space.Body(best.Control.Circuit))
	if first.Reach != nil {
		a.reaches[0], a.reaches[1] = append(a.reaches[0], *first.Reach), append(a.reaches[1], *last.Reach)
	}
}

// BestDream returns the index of the dream with the best step of all.
func (a *Analysis) BestDream() int { return a.bestDream }

// Metrics measures labelled dreams and their controls.
func (a *Analysis) Metrics(meanField *float64) (dreams, controls Metrics) {
	return NewMetrics(a.outcomes, meanField), NewMetrics(a.controls, meanField)
}

// Predictions returns what the model claims of the dreams.
func (a *Analysis) Predictions() PredictionMetrics {
	m := PredictionMetrics{
		MeanInitialPrediction: a.initial.mean(), MeanFinalPrediction: a.final.mean(),
		PercentPredictedNearer: a.approach.percent(func(change float64) bool { return change < 0 }),
	}
	if a.labelledSteps > 0 {
		m.Error = new(math.Sqrt(a.squaredError / float64(a.labelledSteps)))
	}
	return m
}

// Interpretation returns what the dreams changed.
func (a *Analysis) Interpretation() Interpretation {
	i := Interpretation{
		Changes: changes(a.shapes), Edits: append([]Effect{}, a.effects.sorted()...), Patterns: a.patterns.overRepresented(len(a.shapes)),
	}
	if n := len(a.reaches[0]); n > 0 {
		i.Reach = &ReachChange{Dreams: n, Initial: meanReach(a.reaches[0]), Final: meanReach(a.reaches[1])}
	}
	return i
}

func meanReach(all []Reach) (mean Reach) {
	n := float64(len(all))
	for _, r := range all {
		mean = Reach{mean.KL + r.KL/n, mean.NegLogKL + r.NegLogKL/n, mean.Entanglement + r.Entanglement/n}
	}
	return mean
}
