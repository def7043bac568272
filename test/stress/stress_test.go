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
)

func TestKilledAtFiftyMoments(t *testing.T) {
	_, want := undisturbed(t)
	start := time.Now()
	check(t, process(t, t.TempDir()).Run())
	whole := time.Since(start)

	rng := rand.New(rand.NewPCG(1, 2))
	for kills := 0; kills < 50; {
		// Each store is killed over and over, until one run gets through.
		store, before := t.TempDir(), files{}
		for finished := false; !finished; {
			cmd := process(t, store)
			var messages strings.Builder
			cmd.Stderr = &messages
			check(t, cmd.Start())
			timer := time.AfterFunc(time.Duration(rng.Float64()*float64(whole)), func() { _ = cmd.Process.Kill() })
			finished = cmd.Wait() == nil
			timer.Stop()
			if !finished && cmd.ProcessState.Exited() {
				t.Fatalf("the run after %d kills failed:\n%s", kills, &messages)
			} else if !finished {
				kills++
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
