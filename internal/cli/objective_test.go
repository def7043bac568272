package cli

import (
	"math"
	"strings"
	"testing"
)

// threeQubits has a poor edge 0-1, and an edge 2-1 whose depolarising leaves 96%.
const threeQubits = "\ufeff" + `{"qubits": [[], [], []], "gates": [
	{"gate": "cz", "qubits": [0, 1], "parameters": [{"name": "gate_error", "unit": "", "value": 0.3}]},
	{"gate": "ecr", "qubits": [2, 1], "parameters": [{"name": "gate_error", "unit": "", "value": 0.03}]}]}`

func objectiveFiles() map[string]string {
	return map[string]string{
		"device.json": threeQubits, "h.txt": "- Z0 Z1 - X0 X1", "bell.qcirc": "H=0=nop=nop@CNOT=1=0=nop",
		"far.qcirc": "CNOT=2=0=nop", "free.qcirc": "RY=0=nop=a", "state.txt": "0.6\n0.8\n0\n0\n",
	}
}

func TestEnergyTakesEveryObjective(t *testing.T) {
	for line, want := range map[string]map[string]float64{
		"h.txt bell.qcirc --device device.json":                             {"energy": -1.92, "noiselessEnergy": -2},
		"h.txt bell.qcirc --device device.json --layout 1,0":                {"energy": -1.2, "noiselessEnergy": -2},
		"--state state.txt --qubit-order Qubit0Last bell.qcirc":             {"infidelity": 1 - 0.36/2},
		"--state state.txt --qubit-order Qubit0Last free.qcirc --optimize":  {"infidelity": 0},
		"--state state.txt --qubit-order Qubit0First free.qcirc --optimize": {"infidelity": 0.64},
		"--expressibility 2 bell.qcirc":                                     {"divergence": math.Log(75)},
	} {
		got := invokeJSON[map[string]any](t, objectiveFiles(), "energy "+line)
		for key, value := range want {
			if number, ok := got[key].(float64); !ok || math.Abs(number-value) > 1e-9 || len(got) != len(want)+1 {
				t.Errorf("%s: got %v, want %v", line, got, want)
			}
		}
	}
}

func TestSearchExportAndReportSayTheirQuantity(t *testing.T) {
	for line, c := range map[string]struct{ says, export, exported string }{
		"h.txt --device device.json": {"noisy energy", "--native", "ecr q[2], q[1];"},
		"--state bell.qcirc":         {"infidelity", "--within 1e-9", "cx q"},
		"--expressibility 2":         {"divergence", "--symbolic", "gate ansatz("},
	} {
		store := " --store " + t.TempDir()
		for _, command := range []string{"search --rounds 2 " + line, "search --rounds 1 " + line, "list", "report -o -"} {
			status, stdout, stderr := invoke(t, objectiveFiles(), command+store)
			text := strings.ReplaceAll(strings.ToLower(stdout+stderr), "any energies", "")
			if status != exitDone || !strings.Contains(text, c.says) || strings.Contains(text, "energ") != (c.says == "noisy energy") {
				t.Errorf("qdd %s: status %d\n%.2000s", command, status, text[max(0, strings.Index(text, "energ")-100):])
			}
		}
		if _, stdout, stderr := invoke(t, nil, "export "+c.export+store); !strings.Contains(stdout, c.exported) || !strings.Contains(stderr, c.says) {
			t.Errorf("%s: exported %s%s", line, stdout, stderr)
		}
	}
}

func TestObjectiveFlagsRefuseBadInput(t *testing.T) {
	for line, want := range map[string]string{
		"search tfim:4 --device device.json":                 "device.json: the problem has 4 qubits, and the device only 3",
		"search tfim:11 --device device.json":                "1 to 10 qubits",
		"search tfim:2 --device h.txt":                       "h.txt:1: the backend's properties are not JSON",
		"search tfim:2 --device device.json --layout 0,2":    "no working edges",
		"search tfim:2 --device device.json --coupling line": "--coupling does not go with --device",
		"search tfim:2 --layout 0,1":                         "--layout names the qubits of a --device",
		"search --state state.txt":                           "--qubit-order",
		"search --state free.qcirc":                          "free.qcirc:1: the angle a is a free parameter",
		"search --state bell.qcirc --electrons 2":            "--electrons does not go with",
		"search --state bell.qcirc --start mean-field":       "mean field",
		"search tfim:2 --state bell.qcirc":                   "take the place of HAMILTONIAN",
		"search --expressibility 17":                         "from 1 to 16",
		"search --expressibility 2 --state bell.qcirc":       "none of the others",
		"energy tfim:3 far.qcirc --device device.json":       "far.qcirc:1: gate 1 (CNOT=2=0=nop) needs an edge",
	} {
		if status, _, stderr := invoke(t, objectiveFiles(), line); status != exitBadInput || !strings.Contains(stderr, want) {
			t.Errorf("qdd %s: status %d, %s", line, status, stderr)
		}
	}
}
