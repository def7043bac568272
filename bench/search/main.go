// Command search measures qdd search, and prints the tables of docs/benchmarks.md.
// It runs the built command with its default settings, each time on an empty store.
// Run it from the top of the repository:
//
//	go run ./bench/search [flags] table|shortest|compare|fronts
//
// The published Hamiltonians are read from the folder that QDD_THIRD_PARTY names,
// and their rows are left out if it is unset.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// problem is one row of a table.
type problem struct {
	name string
	// hamiltonian is the argument of qdd search, and empty if its file is not there.
	hamiltonian string
	line        bool
	// The goal is this error within this time, with at most maxCNOTs unless that is 0.
	error     float64
	maxCNOTs  int
	within    time.Duration
	published string
}

func ours(name string) string { return filepath.Join("pkg", "sim", "testdata", name+".txt") }

func theirs(name string) string {
	folder := os.Getenv("QDD_THIRD_PARTY")
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, "hamiltonians", name+".txt")
}

var goals = []problem{
	{"tfim:6", "tfim:6", false, 1e-6, 0, 20 * time.Second, "0.225"},
	{"tfim:6, line", "tfim:6", true, 5e-3, 8, time.Minute, ""},
	{"beh2_6q_jw", theirs("beh2_6q_jw"), false, 6.8e-5, 4, 30 * time.Second, "6.8e-5, 20 CNOTs"},
	{"lih_6q_2.2_jw", theirs("lih_6q_2.2_jw"), false, 8e-4, 8, 30 * time.Second, "8e-4, 56 gates"},
	{"heisenberg_5q", theirs("heisenberg_5q"), false, 1e-8, 13, time.Minute, "3.7e-4, 28 CNOTs"},
	{"h2o_8q_jw", theirs("h2o_8q_jw"), false, 1.3e-4, 9, time.Minute, "1.3e-4, 30 CNOTs"},
	{"h4_8q_1.5", ours("h4_8q_1.5"), false, 1.6e-3, 24, 2 * time.Minute, ""},
	{"lih_12q_3.0", ours("lih_12q_3.0"), false, 9.3e-4, 30, 5 * time.Minute, "9.3e-4, 107 CNOTs"},
}

var large = []problem{
	{name: "tfim:12", hamiltonian: "tfim:12", error: 1.6e-3, within: 10 * time.Minute},
	{name: "h6_12q_1.5", hamiltonian: filepath.Join("bench", "search", "testdata", "h6_12q_1.5.txt"), error: 1.6e-3, within: 10 * time.Minute},
	{name: "beh2_14q_2.0", hamiltonian: ours("beh2_14q_2.0"), error: 1.6e-3, within: 10 * time.Minute},
	{name: "tfim:16", hamiltonian: "tfim:16", error: 1.6e-3, within: 10 * time.Minute},
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.qdd, "qdd", filepath.Join("bin", "qdd"), "the command to measure")
	flag.IntVar(&b.first, "first", 1, "the first seed")
	flag.IntVar(&b.seeds, "seeds", 0, "the number of seeds (default 5, but 10 for compare and 1 for fronts)")
	flag.IntVar(&b.workers, "workers", 2, "the number of threads")
	flag.StringVar(&b.budget, "budget", "--time=10m", "the flag that stops each of the fronts")
	rows := flag.String("rows", "", "a regular expression for the problems to run (default all that the mode lists)")
	save := flag.String("save", "", "a `file` to append the best circuits to, for confirm.py")
	flag.Parse()

	modes := map[string]struct {
		print    func([]problem)
		problems []problem
		seeds    int
	}{
		"table":    {b.table, goals, 5},
		"shortest": {b.shortest, goals, 5},
		"compare":  {b.compare, slices.Concat(goals, large[:1]), 10},
		"fronts":   {b.fronts, large[1:], 1},
	}
	mode, ok := modes[flag.Arg(0)]
	if !ok || flag.NArg() != 1 {
		log.Fatal("usage: search [flags] table|shortest|compare|fronts")
	}
	if b.seeds == 0 {
		b.seeds = mode.seeds
	}
	if *save != "" {
		b.saved = must(os.OpenFile(*save, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644))
	}
	var chosen []problem
	for _, p := range mode.problems {
		if p.hamiltonian != "" && must(regexp.MatchString(*rows, p.name)) {
			chosen = append(chosen, p)
		}
	}
	mode.print(chosen)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
