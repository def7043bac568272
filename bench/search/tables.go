package main

import (
	"fmt"
	"slices"
	"strings"
)

func row(cells ...any) {
	for _, cell := range cells {
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}

func header(names ...any) {
	row(names...)
	fmt.Println(strings.Repeat("|---", len(names)) + "|")
}

// energy writes 1.6e-03 as 1.6e-3, and an error within rounding as 0.
func energy(value float64) string {
	if value < 1e-13 {
		return "0"
	}
	return strings.NewReplacer(".0e-0", "e-", "e-0", "e-", "e+00", "").Replace(fmt.Sprintf("%.1e", value))
}

// spread returns the median and the largest of one figure of some results.
func spread(results []result, of func(result) float64) (median, largest float64) {
	var values []float64
	for _, r := range results {
		values = append(values, of(r))
	}
	slices.Sort(values)
	last := len(values) - 1
	return (values[last/2] + values[(last+1)/2]) / 2, values[last]
}

func median(results []result, of func(result) float64) float64 {
	value, _ := spread(results, of)
	return value
}

func errorOf(r result) float64       { return r.Best.Error }
func cnotsOf(r result) float64       { return float64(r.Best.CNOTs) }
func gatesOf(r result) float64       { return float64(r.Best.Gates) }
func labelsOf(r result) float64      { return float64(r.Labels) }
func furtherLabels(r result) float64 { return float64(r.Labels - r.DatasetLabels) }
func wallOf(r result) float64        { return r.wall }
func cpuOf(r result) float64         { return r.cpu }

func met(p problem, results []result) string {
	count := 0
	for _, r := range results {
		if r.TargetReached && r.wall <= p.within.Seconds() {
			count++
		}
	}
	return fmt.Sprintf("%d of %d", count, len(results))
}

// table stops each search at its goal, and gives medians over the seeds.
func (b *bench) table(problems []problem) {
	header("Problem", "Goal", "Error with no CNOT", "Goal met", "Error", "CNOTs", "Gates", "Labels", "CPU s", "Seconds (most)", "qubit-ADAPT", "Published")
	for _, p := range problems {
		results := b.toGoal(p)
		for _, r := range results {
			b.save(p, r.Best)
		}
		goal := energy(p.error)
		if p.maxCNOTs > 0 {
			goal += fmt.Sprintf(", %d CNOTs", p.maxCNOTs)
		}
		wall, slowest := spread(results, wallOf)
		adaptError, adaptCNOTs := adapt(p)
		row(p.name, fmt.Sprintf("%s, %.0f s", goal, p.within.Seconds()), energy(results[0].Front[0].Error), met(p, results),
			energy(median(results, errorOf)), median(results, cnotsOf), median(results, gatesOf),
			median(results, labelsOf), fmt.Sprintf("%.2f", median(results, cpuOf)),
			fmt.Sprintf("%.2f (%.2f)", wall, slowest), fmt.Sprintf("%s, %d CNOTs", energy(adaptError), adaptCNOTs), p.published)
	}
}

// shortest runs with no cap and no target, and gives the fewest CNOTs with which
// the front meets each goal's error.
func (b *bench) shortest(problems []problem) {
	header("Problem", "Error", "Fewest CNOTs, by seed", "Labels", "CPU s", "Seconds")
	for _, p := range problems {
		p.maxCNOTs = 0
		var results []result
		var counts []string
		for seed := b.first; seed < b.first+b.seeds; seed++ {
			r := b.search(p, seed)
			results, counts = append(results, r), append(counts, b.fewest(p, r, p.error))
		}
		row(p.name, energy(p.error), strings.Join(counts, ", "), median(results, labelsOf),
			fmt.Sprintf("%.1f", median(results, cpuOf)), fmt.Sprintf("%.1f", median(results, wallOf)))
	}
}

// fewest saves the front's first circuit within an error, and returns its CNOTs.
func (b *bench) fewest(p problem, r result, within float64) string {
	i := slices.IndexFunc(r.Front, func(d design) bool { return d.Error <= within && (d.InSector == nil || *d.InSector) })
	if i < 0 {
		return "–"
	}
	b.save(p, r.Front[i])
	return fmt.Sprint(r.Front[i].CNOTs)
}

// compare runs both strategies to each goal. The seeds share one dataset, since
// qdd search always draws the same.
func (b *bench) compare(problems []problem) {
	header("Problem", "Goal met", "Further labels", "Ratio", "CPU s", "Seconds", "CNOTs")
	for _, p := range problems {
		guided, evolution := b.toGoal(p, "--strategy", "Guided"), b.toGoal(p, "--strategy", "Evolution")
		both := func(format string, of func(result) float64) string {
			return fmt.Sprintf(format+" / "+format, median(guided, of), median(evolution, of))
		}
		row(p.name, met(p, guided)+" / "+met(p, evolution), both("%.0f", furtherLabels),
			fmt.Sprintf("%.2f", median(guided, furtherLabels)/median(evolution, furtherLabels)),
			both("%.2f", cpuOf), both("%.2f", wallOf), both("%g", cnotsOf))
	}
}

// fronts runs with no target, and gives the fewest CNOTs that reach some errors.
func (b *bench) fronts(problems []problem) {
	errors := []float64{1e-1, 3e-2, 1e-2, 3e-3, 1.6e-3, 1e-4, 1e-6}
	names := []any{"Problem", "Error with no CNOT"}
	for _, e := range errors {
		names = append(names, energy(e))
	}
	header(append(names, "Best", "Rounds", "Labels", "CPU s", "Seconds")...)
	for _, p := range problems {
		for seed := b.first; seed < b.first+b.seeds; seed++ {
			r := b.search(p, seed, b.budget)
			cells := []any{p.name, energy(r.Front[0].Error)}
			for _, e := range errors {
				cells = append(cells, b.fewest(p, r, e))
			}
			b.save(p, r.Best)
			row(append(cells, fmt.Sprintf("%s, %d CNOTs", energy(r.Best.Error), r.Best.CNOTs), r.Rounds, r.Labels, fmt.Sprintf("%.0f", r.cpu), fmt.Sprintf("%.0f", r.wall))...)
		}
	}
}
