// Command paper runs the paper's three small experiments under several seeds, and
// prints the median of each figure as the table in docs/paper.md. Run it from the
// top of the repository. The figures do not depend on the machine's load.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/manifest"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
	"qdd.dev/qdd/pkg/task"
)

type result = task.PaperResult

// figures are the rows of the table.
var figures = []struct {
	name, format string
	of           func(r result) float64
}{
	{"Lowest minimum energy", "%.3f", func(r result) float64 { return r.Metrics.LowestMinimumEnergy }},
	{"… control", "%.3f", func(r result) float64 { return r.Control.LowestMinimumEnergy }},
	{"… the dataset's lowest", "%.3f", func(r result) float64 { return r.Metrics.DatasetMinimumEnergy }},
	{"Below mean field at some step", "%.0f%%", func(r result) float64 { return r.Metrics.PercentMinimumBelowMeanField }},
	{"… control", "%.0f%%", func(r result) float64 { return r.Control.PercentMinimumBelowMeanField }},
	{"… at the start", "%.0f%%", func(r result) float64 { return r.Metrics.PercentInitialBelowMeanField }},
	{"… tied with it at the start", "%.0f%%", func(r result) float64 { return r.Metrics.PercentInitialTiedWithMeanField }},
	{"Below mean field at the end", "%.0f%%", func(r result) float64 { return r.Metrics.PercentFinalBelowMeanField }},
	{"… control", "%.0f%%", func(r result) float64 { return r.Control.PercentFinalBelowMeanField }},
	{"Mean displacement", "%.3f", func(r result) float64 { return r.Metrics.MeanDisplacement }},
	{"… control", "%.3f", func(r result) float64 { return r.Control.MeanDisplacement }},
	{"Dreams that end lower", "%.0f%%", func(r result) float64 { return r.Metrics.PercentDecreased }},
	{"… control", "%.0f%%", func(r result) float64 { return r.Control.PercentDecreased }},
	{"Expressibility (−ln KL) at the start", "%.2f", func(r result) float64 { return r.Interpretation.Reach.Initial.NegLogKL }},
	{"… at the end", "%.2f", func(r result) float64 { return r.Interpretation.Reach.Final.NegLogKL }},
	{"Labels for the dreams", "%.0f", func(r result) float64 { return float64(r.DreamLabels) }},
	{"… control", "%.0f", func(r result) float64 { return float64(r.ControlLabels) }},
}

func main() {
	first := flag.Int("first", 1, "the first seed")
	seeds := flag.Int("seeds", 5, "the number of seeds, which should be odd")
	location := flag.String("store", "qdd-out", "where results are kept, and found again")
	flag.Parse()
	if err := run(context.Background(), *location, *first, *seeds); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, location string, first, seeds int) error {
	s, err := store.Open(ctx, location)
	if err != nil {
		return err
	}
	defer s.Close()
	names := []string{"a-s", "b-s", "c-s"}
	columns := make([][]result, len(names))
	for seed := first; seed < first+seeds; seed++ {
		for i, name := range names {
			r, err := experiment(ctx, s, "examples/paper/"+name+".yaml", seed)
			if err != nil {
				return err
			}
			log.Printf("%s, seed %d: lowest %.4f, %.0f%% below mean field", name, seed, r.Metrics.LowestMinimumEnergy, r.Metrics.PercentMinimumBelowMeanField)
			columns[i] = append(columns[i], r)
		}
	}
	fmt.Printf("| Median of %d seeds | %s |\n|---|---|---|---|\n", seeds, strings.Join(names, " | "))
	for _, figure := range figures {
		fmt.Printf("| %s |", figure.name)
		for _, results := range columns {
			var values []float64
			for _, r := range results {
				values = append(values, figure.of(r))
			}
			slices.Sort(values)
			fmt.Printf(" "+figure.format+" |", stat.Quantile(0.5, stat.Empirical, values, nil))
		}
		fmt.Println()
	}
	return nil
}

// experiment runs a file with every seed in it replaced, and returns the result of
// its DreamRun.
func experiment(ctx context.Context, s *store.Store, file string, seed int) (r result, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return r, err
	}
	var set manifest.Set
	if err := set.Read(file, strings.ReplaceAll(string(text), "seed: 1", fmt.Sprint("seed: ", seed))); err != nil {
		return r, err
	}
	steps, err := set.Steps(func(v1alpha1.ID) (*plan.Plan, error) { return nil, nil })
	if err != nil {
		return r, err
	}
	runner := task.NewRunner(s, task.Options{})
	for _, step := range steps {
		if _, err := runner.Complete(ctx, step.Plan); err != nil {
			return r, err
		}
	}
	return r, s.Artifact(steps[len(steps)-1].Plan.Prefix()).ReadJSON(ctx, store.ResultFile, &r)
}
