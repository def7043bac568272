package report

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"strings"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/task"
)

var (
	epochAxis = chart.Axis{Label: "epoch", Whole: true}
	rmsAxis   = chart.Axis{Label: "root-mean-square error"}
)

func (s subject) model(ctx context.Context) error {
	var r task.ModelResult
	if err := s.result(ctx, &r); err != nil {
		return err
	}
	s.Lead = "A network " + networkLead(r.Trained)
	s.trained(r.Trained)
	return nil
}

func networkLead(t task.Trained) string {
	return fmt.Sprintf("that reads %s as %s, trained on %s and tested on %s others.",
		several(t.Slots, "gate slot"), several(t.Inputs, "input"), several(t.TrainRows, "circuit"), count(t.TestRows))
}

// trained shows the model that an EnergyModel or a HyperSearch ends with.
func (s subject) trained(t task.Trained) {
	s.fact("Test error", short(math.Sqrt(t.Best.TestMSE)), "root mean square")
	s.fact("Mean absolute error", short(t.Best.TestMAE), "on the held-out circuits")
	s.fact("Test R²", fixed(t.Best.TestR2, 3), "the share of variance explained")
	s.fact("Epoch kept", count(t.Best.Epoch), "of "+count(len(t.Curve)))

	training := chart.Series{Label: "training, with noise", Style: chart.Line, Colour: chart.Grey}
	for _, e := range t.Curve {
		training.Add(float64(e.Epoch), math.Sqrt(e.TrainMSE))
	}
	s.chart("Training curves", "", chart.Chart{
		X: epochAxis, Y: rmsAxis, Tall: true, Series: []chart.Series{training, testCurve(t, "test, without noise", chart.Line, 0)},
		XRules: []chart.Rule{{Label: "kept", At: float64(t.Best.Epoch)}},
	})
	settings := &table{Head: []string{"Setting", "Value"}, Text: 1}
	for _, setting := range settingsOf(t.Training) {
		settings.add(setting.name, setting.value)
	}
	s.add(card{Title: "Settings", Table: settings})
}

func testCurve(t task.Trained, label string, style chart.Style, colour int) chart.Series {
	curve := chart.Series{Label: label, Style: style, Colour: colour}
	for _, e := range t.Curve {
		curve.Add(float64(e.Epoch), math.Sqrt(e.TestMSE))
	}
	return curve
}

type setting struct{ name, value string }

// settingsOf lists the settings that are set, as a manifest names and orders them.
func settingsOf(t v1alpha1.Training) (settings []setting) {
	for field, value := range reflect.ValueOf(t).Fields() {
		if !value.IsZero() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			settings = append(settings, setting{name, fmt.Sprint(reflect.Indirect(value))})
		}
	}
	return settings
}
