package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/task"
)

var judges = map[string]string{v1alpha1.JudgeTestLoss: "test error", v1alpha1.JudgeDreaming: "dreaming"}

func (s subject) hyperSearch(ctx context.Context) error {
	var r task.HyperSearchResult
	if err := s.result(ctx, &r); err != nil {
		return err
	}
	s.Lead = fmt.Sprintf("%s of trials, each from the last one’s winner, chose a network %s", several(len(r.Rounds), "round"), networkLead(r.Trained))
	s.trained(r.Trained)

	t := &table{Head: []string{"Round", "Judged by", "Trial", "Test error", "Test R²", "Dreams’ mean minimum", "Dreams below mean field"}, Text: 3}
	s.add(card{Title: "The search", Caption: "Each round’s winner is marked.", Wide: true, Table: t})
	for i, round := range r.Rounds {
		var curves []chart.Series
		for j, trial := range round.Trials {
			name := trialName(s.plan.HyperSearch.Rounds[i].Trials[j])
			line := row{Cells: append([]string{count(i + 1), judges[round.Judge], name}, trialFigures(trial)...)}
			style := chart.Dashed
			if j == round.Winner {
				line.Class, style = "winner", chart.Line
			} else if trial.Diverged {
				line.Class = "muted"
			}
			t.Rows = append(t.Rows, line)
			if len(round.Trials) <= chart.Colours || j == round.Winner {
				curves = append(curves, testCurve(trial.Trained, name, style, j%chart.Colours))
			} else {
				curves = append(curves, testCurve(trial.Trained, "", chart.Faint, chart.Grey))
			}
		}
		s.chart(fmt.Sprintf("Round %d: %s", i+1, round.Name), "Each trial’s test error. The solid line won.",
			chart.Chart{X: epochAxis, Y: chart.Axis{Label: rmsAxis.Label, Log: true}, Series: curves})
	}
	return nil
}

func trialName(changes v1alpha1.Training) string {
	var parts []string
	for _, s := range settingsOf(changes) {
		parts = append(parts, s.name+" "+s.value)
	}
	return cmp.Or(strings.Join(parts, ", "), "unchanged")
}

func trialFigures(t task.Trial) []string {
	if t.Best == nil {
		return []string{"diverged", unknown, unknown, unknown}
	}
	figures := []string{rounded(math.Sqrt(t.Best.TestMSE)), fixed(t.Best.TestR2, 3), unknown, unknown}
	if t.Dreaming != nil {
		figures[2], figures[3] = fixed(t.Dreaming.MeanMinimumEnergy, 4), percent(t.Dreaming.PercentMinimumBelowMeanField)
	}
	return figures
}
