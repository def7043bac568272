package dream

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"qdd.dev/qdd/pkg/qcirc"
)

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestMetricsCountTiesApart(t *testing.T) {
	outcomes := []Outcome{
		{Initial: -1, Final: -6, Minimum: -8},
		{Initial: -5 - 5e-7, Final: -5 - 9e-7, Minimum: -5 - 9e-7},
		{Initial: -6, Final: -4, Minimum: -6},
		{Initial: -2, Final: -3, Minimum: -5 - 2e-6},
	}
	expect(t, NewMetrics(outcomes, new(-5.0)), Metrics{
		PercentDecreased: 50, MeanDisplacement: -1, LowestDisplacement: -5,
		MeanInitialEnergy: -3.5, MeanFinalEnergy: -4.5, MeanMinimumEnergy: -6, LowestMinimumEnergy: -8,
		MeanFieldShares: &MeanFieldShares{
			PercentInitialBelowMeanField: 25, PercentFinalBelowMeanField: 25, PercentMinimumBelowMeanField: 75,
			PercentInitialTiedWithMeanField: 25, PercentFinalTiedWithMeanField: 25, PercentMinimumTiedWithMeanField: 25,
		},
	})
	if shares := NewMetrics(outcomes, nil).MeanFieldShares; shares != nil {
		t.Errorf("without a mean field, got %+v", shares)
	}
}

func TestShape(t *testing.T) {
	c := path(t, "RY=0=nop=1@CRY=1=0=1@CNOT=0=1=nop@RX=2=nop=1@CRZ=2=1=1@H=3=nop=nop").Steps[0].Circuit
	expect(t, ShapeOf(c), Shape{
		RotationsX: 1, RotationsY: 2, RotationsZ: 1, Entanglers: 3, Connectivity: 2, Gates: 6, CNOTs: 5, Depth: 4, Parameters: 4,
	})
}

func TestEdits(t *testing.T) {
	const before = "H=0=nop=nop@CRY=1=0=1@X=2=nop=nop"
	for after, want := range map[string][]string{
		"RY=0=nop=0@CRY=1=0=0@X=2=nop=nop":    {"replace H with RY"},
		"H=0=nop=nop@CRY=3=2=0@X=2=nop=nop":   {"move CRY"},
		"CRY=1=0=0@X=2=nop=nop@RZ=3=nop=0":    {"remove H", "add RZ"},
		"X=2=nop=nop@H=0=nop=nop@CRY=1=0=0":   {"reorder"},
		"H=0=nop=nop@CRY=1=0=0.5@X=2=nop=nop": {"change angles"},
	} {
		steps := path(t, before, after).Steps
		expect(t, Edits(steps[0].Circuit, steps[1].Circuit), want)
	}
}

// planted is a dream whose best circuit has its CRY on neighbours, unlike its control.
func planted(t *testing.T, index int, energies ...float64) Dream {
	d := path(t, "H=0=nop=nop", "RY=0=nop=0@CRY=1=0=0", "RY=0=nop=0")
	controls := path(t, "H=0=nop=nop", "RY=0=nop=0@CRY=3=1=0", "RY=2=nop=0")
	for i := range d.Steps {
		d.Steps[i].Prediction, d.Steps[i].Control = float64(-i), controls.Steps[i].Sample
		if energies != nil {
			d.Steps[i].Energy, d.Steps[i].Control.Energy = &energies[i], new(0.0)
		}
	}
	d.Index = index
	return d
}

func TestAnalysisFindsWhatWasPlanted(t *testing.T) {
	a := NewAnalysis(&qcirc.Space{Qubits: 4}, -8)
	for index, lowest := range []float64{-3, -5, -4, -4} {
		a.Add(planted(t, index, 0, lowest, -2))
	}
	dreams, controls := a.Metrics(nil)
	expect(t, []float64{dreams.MeanMinimumEnergy, controls.MeanMinimumEnergy, float64(a.BestDream())}, []float64{-4, 0, 1})
	expect(t, *a.Predictions().Error, math.Sqrt((4+16+9+9)/12.0))

	got := a.Interpretation()
	expect(t, got.Changes[1], Change{Name: "Y rotations", Initial: 0, Best: 2, Final: 1})
	expect(t, got.Edits, []Effect{
		{Edit: "add CRY", Count: 4, TotalChange: -8, MeanChange: -2, Lowered: 4},
		{Edit: "replace H with RY", Count: 4, TotalChange: -8, MeanChange: -2, Lowered: 4},
		{Edit: "remove CRY", Count: 4, TotalChange: 8, MeanChange: 2, Raised: 4},
	})
	expect(t, got.Patterns, []Pattern{{Name: "CRY 1 apart", Dreamed: 1, Score: 2}, {Name: "RY then CRY control", Dreamed: 1, Score: 2}})
}

func TestWithoutLabelsTheBestIsNearestToTheTarget(t *testing.T) {
	for target, step := range map[float64]int{3: 0, -1.2: 1, -9: 2} {
		a, d := NewAnalysis(&qcirc.Space{Qubits: 4}, target), planted(t, 0)
		a.Add(d)
		expect(t, d.Best(target).Number, step)
		expect(t, a.Predictions(), PredictionMetrics{MeanFinalPrediction: -2, PercentPredictedNearer: float64(100 * min(step, 1))})
	}
}

// Sim et al. give ln 75 for an idle qubit, and a Bell pair is fully entangled.
func TestMeasureSetsBothEnds(t *testing.T) {
	idle, bell := []Dream{path(t, "nop")}, []Dream{path(t, "nop", "X=0=nop=nop", "H=0=nop=nop@CNOT=1=0=nop")}
	if Measure(t.Context(), 2, 1, 1, idle) != nil || Measure(t.Context(), 2, 1, 2, bell) != nil {
		t.Fatal("measuring failed")
	}
	expect(t, idle[0].Steps[0].Reach, &Reach{KL: math.Log(75), NegLogKL: -math.Log(math.Log(75))})
	expect(t, []float64{bell[0].Steps[0].Reach.Entanglement, bell[0].Steps[2].Reach.Entanglement}, []float64{0, 1})
}
