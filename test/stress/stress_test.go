package stress

import (
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"qdd.dev/qdd/pkg/plan"
)

func TestKilledAtFiftyMoments(t *testing.T) {
	_, want := undisturbed(t)
	// The longest wait settles where one run in five gets through, on any machine.
	rng, longest := rand.New(rand.NewPCG(1, 2)), float64(100*time.Millisecond)
	for kills := 0; kills < 50; {
		// Each store is killed over and over, until one run gets through.
		store, before := t.TempDir(), files{}
		for finished := false; !finished; {
			cmd := process(t, store)
			var messages strings.Builder
			cmd.Stderr = &messages
			check(t, cmd.Start())
			timer := time.AfterFunc(time.Duration(rng.Float64()*longest), func() { _ = cmd.Process.Kill() })
			finished = cmd.Wait() == nil
			timer.Stop()
			switch {
			case finished:
				longest *= 0.7
			case cmd.ProcessState.Exited():
				t.Fatalf("the run after %d kills failed:\n%s", kills, &messages)
			default:
				kills, longest = kills+1, longest*1.1
			}
			after := read(t, store)
			for key := range want {
				if before[key] != "" && after[key] != before[key] {
					t.Fatalf("kill %d lost %s", kills, key)
				}
			}
			before = after
		}
		want.areIn(t, store)
	}
}

func TestThreeCommandsOnOneStore(t *testing.T) {
	_, want := undisturbed(t)
	for range 3 {
		store := t.TempDir()
		commands := []*exec.Cmd{process(t, store), process(t, store), process(t, store)}
		for _, cmd := range commands {
			cmd.Stderr = new(strings.Builder)
			check(t, cmd.Start())
		}
		for _, cmd := range commands {
			if err := cmd.Wait(); err != nil {
				t.Errorf("%v\n%s", err, cmd.Stderr)
			}
		}
		want.areIn(t, store)
	}
}

func TestEachKindOfFileIsMended(t *testing.T) {
	store, want := undisturbed(t)
	harms := []func(name, data string) error{
		func(name, data string) error { return os.WriteFile(name, []byte(data[:len(data)/2]), 0o600) },
		func(name, data string) error {
			flipped := []byte(data)
			flipped[len(data)*2/3] ^= 4
			return os.WriteFile(name, flipped, 0o600)
		},
		func(name, _ string) error { return os.Remove(name) },
	}
	numbers, tried := regexp.MustCompile(`[0-9a-f]{32}|\d+`), map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		kind := path.Dir(key) + "/" + numbers.ReplaceAllString(path.Base(key), "N")
		if tried[kind] {
			continue
		}
		tried[kind] = true
		t.Run(kind, func(t *testing.T) {
			for _, harm := range harms {
				check(t, harm(filepath.Join(store, key), want[key]))
				qdd(t, 0, runArgs(store)...)
				want.areIn(t, store)
			}
		})
	}
}

func TestDamagedCheckpointsAreComputedAgain(t *testing.T) {
	store, want := undisturbed(t)
	checkpoints, _ := filepath.Glob(store + "/" + plan.CheckpointKind + "/*/*")
	results, _ := filepath.Glob(store + "/dreamrun/*/result.json")
	if len(checkpoints) == 0 {
		t.Fatal("the search left no checkpoint")
	}
	// First each alone, then all at once.
	for _, damaged := range append(slices.Collect(slices.Chunk(checkpoints, 1)), checkpoints) {
		for _, name := range slices.Concat(damaged, results) {
			check(t, os.WriteFile(name, []byte("{"), 0o600))
		}
		qdd(t, 0, runArgs(store)...)
		want.areIn(t, store)
	}
}
