package dream

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// TieTolerance is how close two energies are that count as equal.
const TieTolerance = 1e-6

// Outcome holds the paper's measures of one labelled dream.
type Outcome struct{ Initial, Final, Minimum float64 }

// Displacement returns the final energy less the initial one.
func (o Outcome) Displacement() float64 { return o.Final - o.Initial }

// Outcome measures a labelled dream.
func (d Dream) Outcome() Outcome { return d.outcome(dreamed) }

// ControlOutcome measures its control.
func (d Dream) ControlOutcome() Outcome { return d.outcome(control) }

func (d Dream) outcome(of side) Outcome {
	initial := *of(&d.Steps[0]).Energy
	o := Outcome{Initial: initial, Minimum: initial}
	for i := range d.Steps {
		o.Final = *of(&d.Steps[i]).Energy
		o.Minimum = min(o.Minimum, o.Final)
	}
	return o
}

// Metrics holds the paper's measures of a run. Percentages run from 0 to 100.
// Decreased and below mean by more than TieTolerance, and ties are counted apart.
type Metrics struct {
	PercentDecreased float64 `json:"percentDecreased"`
	MeanDisplacement float64 `json:"meanDisplacement"`
	// LowestDisplacement is the largest fall, which the paper calls the maximum displacement.
	LowestDisplacement float64 `json:"lowestDisplacement"`

	MeanInitialEnergy   float64 `json:"meanInitialEnergy"`
	MeanFinalEnergy     float64 `json:"meanFinalEnergy"`
	MeanMinimumEnergy   float64 `json:"meanMinimumEnergy"`
	LowestMinimumEnergy float64 `json:"lowestMinimumEnergy"`

	// MeanFieldShares is nil for an objective that has no mean field.
	*MeanFieldShares
}

// MeanFieldShares compares a run's dreams with the best product state.
type MeanFieldShares struct {
	PercentInitialBelowMeanField float64 `json:"percentInitialBelowMeanField"`
	PercentFinalBelowMeanField   float64 `json:"percentFinalBelowMeanField"`
	PercentMinimumBelowMeanField float64 `json:"percentMinimumBelowMeanField"`

	PercentInitialTiedWithMeanField float64 `json:"percentInitialTiedWithMeanField"`
	PercentFinalTiedWithMeanField   float64 `json:"percentFinalTiedWithMeanField"`
	PercentMinimumTiedWithMeanField float64 `json:"percentMinimumTiedWithMeanField"`
}

// NewMetrics sums up at least one outcome. The mean field's energy may be nil.
func NewMetrics(outcomes []Outcome, meanField *float64) Metrics {
	var initial, final, minimum, displacement series
	for _, o := range outcomes {
		initial, final, minimum = append(initial, o.Initial), append(final, o.Final), append(minimum, o.Minimum)
		displacement = append(displacement, o.Displacement())
	}
	m := Metrics{
		PercentDecreased: displacement.percentBelow(0), MeanDisplacement: displacement.mean(), LowestDisplacement: slices.Min(displacement),
		MeanInitialEnergy: initial.mean(), MeanFinalEnergy: final.mean(), MeanMinimumEnergy: minimum.mean(),
		LowestMinimumEnergy: slices.Min(minimum),
	}
	if meanField != nil {
		m.MeanFieldShares = &MeanFieldShares{
			initial.percentBelow(*meanField), final.percentBelow(*meanField), minimum.percentBelow(*meanField),
			initial.percentTied(*meanField), final.percentTied(*meanField), minimum.percentTied(*meanField),
		}
	}
	return m
}

// series holds a number for each dream.
type series []float64

func (s series) mean() float64 { return stat.Mean(s, nil) }

func (s series) percent(test func(float64) bool) float64 {
	return 100 * float64(floats.Count(test, s)) / float64(len(s))
}

func (s series) percentBelow(level float64) float64 {
	return s.percent(func(x float64) bool { return x < level-TieTolerance })
}

func (s series) percentTied(level float64) float64 {
	return s.percent(func(x float64) bool { return math.Abs(x-level) <= TieTolerance })
}

// PredictionMetrics holds what the model claims of a run's circuits. None of it
// is a true value.
type PredictionMetrics struct {
	MeanInitialPrediction float64 `json:"meanInitialPrediction"`
	MeanFinalPrediction   float64 `json:"meanFinalPrediction"`
	// PercentPredictedNearer is the share of dreams whose final circuit is predicted
	// to be nearer to the target than their start.
	PercentPredictedNearer float64 `json:"percentPredictedNearer"`
	// Error is the root-mean-square distance of the predictions from the true
	// energies, over all steps. It is nil without labels.
	Error *float64 `json:"error,omitempty"`
}
