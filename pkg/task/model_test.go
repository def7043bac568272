package task_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/task"
)

// smallIsing is a dataset named d that trains in milliseconds.
var smallIsing = resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 3}}, size: 300, circuits: {depth: {min: 2, max: 3}}, vqe: {restarts: 0}")

func energyModel(spec string) string {
	return resource("EnergyModel", "m", "datasetRef: {name: d}, "+spec)
}

func hyperSearch(spec string) string {
	return resource("HyperSearch", "h", "datasetRef: {name: d}, dreaming: {dreams: 3, steps: 8}, "+spec)
}

// failureOf returns the message with which the last plan fails.
func failureOf(t *testing.T, plans []*plan.Plan) string {
	t.Helper()
	last := len(plans) - 1
	_, err := newBench(t).complete(1, plans[:last]...).runner(1).Complete(t.Context(), plans[last])
	if _, ok := errors.AsType[*plan.Failure](err); !ok {
		t.Fatalf("got %v, want a failure", err)
	}
	return err.Error()
}

func TestAModelsResultDescribesItsTraining(t *testing.T) {
	plans := plansOf(t, smallIsing+energyModel("training: {layers: [8], epochs: 3, angleBins: 2, testPercent: 30}"))
	r := resultOf[task.ModelResult](newBench(t).complete(1, plans...), plans[1])
	// Nine slots each have 11 gates or none, 3 targets, 3 controls or none, and 2 bins.
	if r.Inputs != 9*(12+3+4+2) || len(r.Curve) != 3 || *r.Training.BatchSize != 128 || *r.Summary.TestError != math.Sqrt(r.Best.TestMSE) {
		t.Errorf("got %+v", r)
	}
	if r.TrainRows+r.TestRows != 300 || r.TestRows < 60 || r.TestRows > 120 {
		t.Errorf("the split is %d to %d", r.TrainRows, r.TestRows)
	}
}

func TestTrainingResumesFromItsCheckpoint(t *testing.T) {
	defer task.SaveEveryEpoch()()
	plans := plansOf(t, smallIsing+energyModel("training: {layers: [8], epochs: 10}"))
	b := newBench(t).complete(1, plans[0])
	var epochs []float64
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := task.NewRunner(b.Store, task.Options{Progress: func(p task.Progress) {
		if p.Note != "" {
			epochs = append(epochs, math.Round(10*p.Done))
		}
		if p.Done >= 0.4 {
			cancel()
		}
	}})
	if _, err := r.Complete(ctx, plans[1]); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	_, err := r.Complete(t.Context(), plans[1])
	must(t, err)
	if got := fmt.Sprint(epochs[:10]); got != "[1 2 3 4 5 6 7 8 9 10]" {
		t.Errorf("trained the epochs %s", got)
	}
	b.mustEqual(newBench(t).complete(1, plans...))
}

func TestTrainingThatCannotWorkSaysWhy(t *testing.T) {
	for want, manifests := range map[string]string{
		"lower spec.training.learningRate": smallIsing + energyModel("training: {learningRate: 1000}"),
		"every trial of the first round":   smallIsing + hyperSearch("rounds: [{learningRate: [1000]}]"),
		"more distinct circuits":           strings.Replace(smallIsing, "size: 300", "size: 1", 1) + energyModel(""),
	} {
		if got := failureOf(t, plansOf(t, manifests)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachRoundStartsFromTheLastWinner(t *testing.T) {
	plans := plansOf(t, smallIsing+hyperSearch(`training: {layers: [8, 8, 8], epochs: 3}, rounds: [
		{learningRate: [1000, 0.000001, 0.01]}, {learningRate: [1000]},
		{judge: Dreaming, noiseUpper: [0.5, 0.9]}, {judge: Dreaming, loss: [L2, L1], weightDecay: [0, 1]}]`)+
		energyModel("settingsFrom: {name: h}"))
	b := newBench(t).complete(2, plans...)
	r := resultOf[task.HyperSearchResult](b, plans[1])
	first, noise, last := r.Rounds[0], r.Rounds[2], r.Rounds[3]
	if !first.Trials[0].Diverged || first.Trials[0].Score != nil || first.Winner != 2 || r.Rounds[1].Winner != -1 {
		t.Errorf("the first rounds are %+v", r.Rounds[:2])
	}
	winner := noise.Trials[noise.Winner]
	for _, trial := range last.Trials {
		if *trial.Training.LearningRate != 0.01 || *trial.Training.NoiseUpper != *winner.Training.NoiseUpper || len(trial.Curve) != 3 {
			t.Errorf("a trial of the last round is %+v", trial)
		}
		if *trial.Score != trial.Dreaming.MeanMinimumEnergy || *trial.Score < *last.Trials[last.Winner].Score {
			t.Errorf("a trial with the score %g lost", *trial.Score)
		}
	}
	if again := last.Trials[0]; len(last.Trials) != 4 || winner.Labels == 0 || again.Labels != 0 || *again.Score != *winner.Score {
		t.Errorf("the winner %+v was judged again as %+v", winner, again)
	}
	if carried := resultOf[task.ModelResult](b, plans[2]); *carried.Best != *last.Trials[last.Winner].Best || *carried.Best != *r.Best {
		t.Errorf("the winning settings train to %+v, and the search kept %+v", carried.Best, r.Best)
	}
}

func TestASearchTrainsEqualSettingsOnce(t *testing.T) {
	plans := plansOf(t, smallIsing+hyperSearch("training: {layers: [8], epochs: 1}, rounds: [{loss: [L2]}, {judge: Dreaming}]"))
	trained := map[string]bool{}
	r := task.NewRunner(newBench(t).complete(1, plans[0]).Store, task.Options{Progress: func(p task.Progress) {
		if p.Note != "" {
			trained[p.Stage] = true
		}
	}})
	_, err := r.Complete(t.Context(), plans[1])
	must(t, err)
	if !trained["round-1"] || trained["round-2"] {
		t.Errorf("trained in %v", trained)
	}
}

func TestModelsAndDreamsRepeatAndAreMended(t *testing.T) {
	plans := plansOf(t, smallIsing+energyModel("training: {layers: [8], epochs: 2}")+
		hyperSearch("training: {layers: [8], epochs: 2, learningRate: 0.01, loss: L2, weightDecay: 0}")+
		resource("DreamRun", "r", "modelRef: {kind: HyperSearch, name: h}, strategy: Paper, dreams: 2, steps: 8"))
	want, b := newBench(t).complete(1, plans...), newBench(t).complete(3, plans...)
	b.mustEqual(want)
	for i, names := range [][]string{{task.ModelFile}, {task.ModelFile, "round-1/trial-2.json"}, {"steps-00000.parquet", "dreams-00000.parquet"}} {
		for _, name := range names {
			must(t, os.Truncate(b.path(plans[i+1], name), 100))
			b.complete(2, plans[i+1]).mustEqual(want)
		}
	}
}
