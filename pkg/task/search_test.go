package task_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/search"
	"qdd.dev/qdd/pkg/task"
)

// isingSearch returns the plans of a dataset of 20 circuits and of a search from it.
func isingSearch(t *testing.T, spec string) []*plan.Plan {
	t.Helper()
	return plansOf(t, resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 6}}, size: 20, circuits: {gates: [RY, CNOT], maxCNOTs: 12}, vqe: {restarts: 0}")+
		resource("DreamRun", "r", "datasetRef: {name: d}, "+spec))
}

const threeIslands = "islands: 3, exchangeRounds: 2, "

// published returns the files of a plan's artifact.
func (b bench) published(p *plan.Plan) map[string]string {
	files := b.files()
	for name := range files {
		if !strings.HasPrefix(name, p.Prefix()) {
			delete(files, name)
		}
	}
	return files
}

func wantSameRun(t *testing.T, got bench, p *plan.Plan, want bench) {
	t.Helper()
	if files := got.published(p); len(files) < 5 || !reflect.DeepEqual(files, want.published(p)) {
		t.Fatalf("the runs differ:\n%+v\n%+v", searchResultOf(got, p).Summary, searchResultOf(want, p).Summary)
	}
}

func TestSearchKeepsItsBudgetAndItsTablesAgree(t *testing.T) {
	plans := isingSearch(t, threeIslands+"budget: {labels: 500}")
	b, p := newBench(t).complete(2, plans...), plans[1]
	r := searchResultOf(b, p)
	if r.Labels > 500 || r.Labels < 400 || r.DatasetLabels != 20 || r.Rounds != (500-23)/3/search.RoundLabels || r.StoppedBy != task.StoppedByBudget {
		t.Errorf("got %d labels in %d rounds, stopped by %s", r.Labels, r.Rounds, r.StoppedBy)
	}
	if first := r.Front[0]; first.CNOTs != 0 || first.Energy > paperMeanField+1e-6 || r.Best.Energy > paperGround+0.01 || r.Best.CNOTs > 12 {
		t.Errorf("the front runs from %+v to %+v", first, r.Best)
	}
	lineage, progress := rowsOf[task.LineageRow](b, p, task.LineageFile), rowsOf[task.ProgressRow](b, p, task.ProgressFile)
	if end := lineage[len(lineage)-1]; end.Circuit != r.Best.Circuit.String() || int(end.Front) != len(rowsOf[task.FrontRow](b, p, task.FrontFile))-1 {
		t.Errorf("the lineage ends with %+v", end)
	}
	if end := progress[len(progress)-1]; end.Labels != r.Labels || end.Energy != r.Best.Energy {
		t.Errorf("the progress ends with %+v", end)
	}
	crossed := false
	for i, step := range lineage[1:] {
		crossed = crossed || step.Step > 0 && step.Island != lineage[i].Island
	}
	if !crossed {
		t.Error("no lineage passes from one island to another")
	}
}

func TestALargerBudgetContinuesTheSameSearch(t *testing.T) {
	for _, islands := range []string{"", threeIslands} {
		continued := newBench(t)
		// The last two go back to where the earlier runs have already been.
		for _, budget := range []string{"rounds: 3", "targetError: 0.003", "rounds: 11", "rounds: 5", "targetError: 0.05"} {
			plans := isingSearch(t, islands+"budget: {"+budget+"}")
			wantSameRun(t, continued.complete(3, plans...), plans[1], newBench(t).complete(1, plans...))
			if r := searchResultOf(continued, plans[1]); r.TargetReached != nil && (!*r.TargetReached || r.StoppedBy != task.StoppedByTarget) {
				t.Errorf("%s: stopped by %s at %v", budget, r.StoppedBy, *r.Best.Error)
			}
		}
	}
}

func TestAnInterruptedSearchLosesNothing(t *testing.T) {
	plans := isingSearch(t, "budget: {rounds: 9}")
	b, rounds := newBench(t).complete(1, plans[0]), 0
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	count := task.Options{Progress: func(p task.Progress) {
		if p.Note != "" && p.Done < 1 {
			if rounds++; rounds == 4 {
				cancel()
			}
		}
	}}
	if _, err := task.NewRunner(b.Store, count).Complete(ctx, plans[1]); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	_, err := task.NewRunner(b.Store, count).Complete(t.Context(), plans[1])
	if must(t, err); rounds != 8 {
		t.Errorf("%d rounds came before the last", rounds)
	}
	wantSameRun(t, b, plans[1], newBench(t).complete(1, plans...))
}

func TestARunStoppedByTheClockEqualsThatOfItsRounds(t *testing.T) {
	for _, islands := range []string{"", "islands: 3, "} {
		timed := isingSearch(t, islands+"budget: {time: 150ms}")
		got := searchResultOf(newBench(t).complete(2, timed...), timed[1])
		counted := isingSearch(t, fmt.Sprintf("%sbudget: {rounds: %d}", islands, got.Rounds))
		want := searchResultOf(newBench(t).complete(2, counted...), counted[1])
		if want.StoppedBy = task.StoppedByTime; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
}

func TestDamagedCheckpointsAreComputedAgain(t *testing.T) {
	b := newBench(t).complete(2, isingSearch(t, threeIslands+"budget: {rounds: 5}")...)
	plans := isingSearch(t, threeIslands+"budget: {rounds: 5}")
	names, err := filepath.Glob(filepath.Join(b.dir, plans[1].CheckpointPrefix(), "island-001-*"))
	if must(t, err); len(names) != 3 {
		t.Fatalf("the checkpoints are %v", names)
	}
	must(t, errors.Join(os.Remove(names[1]), os.Truncate(names[2], 100), os.RemoveAll(b.path(plans[1], ""))))
	wantSameRun(t, b.complete(2, plans...), plans[1], newBench(t).complete(1, plans...))
}

func TestSearchBeginsWhereItIsTold(t *testing.T) {
	dataset := resource("CircuitDataset", "d", "hamiltonian: {tfim: {qubits: 3}}, size: 40, circuits: {depth: {min: 1, max: 1}, gates: [H, RY, CNOT]}")
	for spec, origin := range map[string]string{
		"datasetRef: {name: d}":                                                           "mean field",
		"datasetRef: {name: d}, start: {from: BasisState}":                                "basis state",
		"datasetRef: {name: d}, start: {from: Dataset}":                                   "dataset",
		"datasetRef: {name: d}, start: {from: Random}, strategy: Random":                  "random circuit",
		"modelRef: {name: m}, start: {circuits: 'H=0=nop=nop@CNOT=1=0=nop@CNOT=2=1=nop'}": "given circuit",
	} {
		plans := plansOf(t, dataset+resource("EnergyModel", "m", "datasetRef: {name: d}, training: {layers: [8], epochs: 1}")+
			resource("DreamRun", "r", spec+", budget: {rounds: 1}"))
		lineage := rowsOf[task.LineageRow](newBench(t).complete(1, plans...), plans[2], task.LineageFile)
		if !slices.ContainsFunc(lineage, func(row task.LineageRow) bool { return row.Step == 0 && row.Origin == origin }) {
			t.Errorf("%s: no lineage opens with %q", spec, origin)
		}
	}
}
