package cli

import (
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/task"
)

func moleculeFiles(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	for name, source := range map[string]string{"h2.txt": "h2_4q_3.0", "heh.txt": "heh_plus_4q_0.775"} {
		text, err := os.ReadFile("../../pkg/sim/testdata/" + source + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(text)
	}
	return files
}

func TestSearchPassesOverTheTriplet(t *testing.T) {
	// The triplet, and its mixture with the singlet, are within this target too.
	r := invokeJSON[task.SearchResult](t, moleculeFiles(t), "search h2.txt --target-error 1.6e-3")
	if math.Abs(r.Best.Energy+0.933631845) > 1e-8 || r.Best.SpinSquared > 1e-6 || !*r.TargetReached {
		t.Errorf("got %+v, %+v", r.Best.Design, r.Best.Species)
	}
}

func TestSearchKeepsToItsFlags(t *testing.T) {
	r := invokeJSON[task.SearchResult](t, nil, "search tfim:4 --gates rz,sx,cz --coupling 0-1,1-2,1-3 --max-cnots 3 --max-gates 50 --max-depth 25 --labels 300")
	space := qcirc.Space{
		Qubits: 4, Gates: []qcirc.Kind{qcirc.RZ, qcirc.SX, qcirc.CZ}, Coupling: qcirc.Coupling{0b10, 0b1101, 0b10, 0b10},
		MaxCNOTs: qcirc.AtMost(3), MaxGates: qcirc.AtMost(50), MaxDepth: qcirc.AtMost(25),
	}
	for _, d := range r.Front {
		if err := space.Check(d.Circuit); err != nil {
			t.Error(err)
		}
	}
	if r.Labels > 300 || r.Best.Energy > *r.MeanFieldEnergy-0.1 {
		t.Errorf("got %v after %d labels", r.Best.Energy, r.Labels)
	}
}

func TestSearchEqualsTheManifestsThatItPrints(t *testing.T) {
	const line = "search heisenberg:4 --start start.txt --coupling grid:2x2 --islands 2 --rounds 3 --seed 5"
	files := map[string]string{"start.txt": "X=1=nop=nop@H=0=nop=nop@CNOT=1=0=nop"}
	_, manifests, _ := invoke(t, files, line+" --dry-run")
	run := invokeJSON[[]struct{ Result map[string]any }](t, map[string]string{"stdin": manifests}, "run -f -")
	if direct := invokeJSON[map[string]any](t, files, line); !reflect.DeepEqual(direct, run[1].Result) {
		t.Errorf("got %v\nwant %v", direct, run[1].Result)
	}
}

func TestSearchNamesTheFlagAtFault(t *testing.T) {
	files := moleculeFiles(t)
	files["start.txt"] = "H=0=nop=nop"
	for line, want := range map[string]string{
		"heh.txt":                                  "with --electrons",
		"tfim:4 --electrons 2":                     "Jordan–Wigner molecule",
		"tfim:4 --gates RY,CX":                     "--gates: unknown gate \"CX\": its name here is CNOT",
		"tfim:4 --coupling grid:2x3":               "has 6 qubits",
		"tfim:4 --coupling star":                   "want line, ring",
		"tfim:4 --coupling 0-4 --dry-run":          "--coupling: edge 0-4",
		"tfim:4 --labels 5":                        "--labels: the budget counts the dataset's",
		"tfim:4 --time -1s":                        "--time: give a positive time",
		"tfim:4 --target-error NaN":                "--target-error must be",
		"tfim:4 --start nowhere":                   "--start takes basis-state",
		"tfim:4 --start start.txt --gates RY,CNOT": "--start: circuit 1",
	} {
		status, _, stderr := invoke(t, files, "search "+line)
		if _, err := os.Stat("qdd-out/dreamrun"); status != exitBadInput || !strings.Contains(stderr, want) || err == nil {
			t.Errorf("%s: status %d, %s", line, status, stderr)
		}
	}
}
