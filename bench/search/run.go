package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// bench holds the flags.
type bench struct {
	qdd, budget           string
	first, seeds, workers int
	saved                 *os.File
}

// design and result hold what the tables need of a search's result.
type design struct {
	Circuit  string
	Energy   float64
	Error    float64
	CNOTs    int
	Gates    int
	InSector *bool
}

type result struct {
	Labels, DatasetLabels, Rounds int
	TargetReached                 bool
	Best                          design
	Front                         []design

	// wall and cpu are the seconds of the whole command, from its start to its exit.
	wall, cpu float64
}

// search runs qdd search on a problem's Hamiltonian, under its caps.
func (b *bench) search(p problem, seed int, flags ...string) (r result) {
	store := must(os.MkdirTemp("", "qdd-bench"))
	defer os.RemoveAll(store)
	args := append([]string{"search", p.hamiltonian, "--seed", strconv.Itoa(seed), "--workers", strconv.Itoa(b.workers), "--store", store, "-o", "json"}, flags...)
	if p.maxCNOTs > 0 {
		args = append(args, "--max-cnots", strconv.Itoa(p.maxCNOTs))
	}
	if p.line {
		args = append(args, "--coupling", "line")
	}
	var messages strings.Builder
	cmd, start := exec.Command(b.qdd, args...), time.Now()
	cmd.Stderr = &messages
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &r)
	}
	if err != nil {
		log.Panicf("%s: %v\n%s", cmd, err, &messages)
	}
	r.wall, r.cpu = time.Since(start).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	log.Printf("%s, seed %d: %.1e at %d CNOTs, %d labels, %.2f s", p.name, seed, r.Best.Error, r.Best.CNOTs, r.Labels, r.wall)
	return r
}

// toGoal runs a search for each seed, until it meets the problem's goal or is out of time.
func (b *bench) toGoal(p problem, flags ...string) (results []result) {
	for seed := b.first; seed < b.first+b.seeds; seed++ {
		results = append(results, b.search(p, seed, append(flags, "--target-error", fmt.Sprint(p.error), "--time", p.within.String())...))
	}
	return results
}

func (b *bench) save(p problem, d design) {
	if b.saved != nil {
		line := must(json.Marshal(map[string]any{"hamiltonian": p.hamiltonian, "circuit": d.Circuit, "energy": d.Energy, "cnots": d.CNOTs}))
		must(fmt.Fprintf(b.saved, "%s\n", line))
	}
}
