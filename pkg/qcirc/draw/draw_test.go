package draw

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"qdd.dev/qdd/pkg/qcirc"
)

func randomCircuit(seed int64, gates, qubits int) qcirc.Circuit {
	rng := qcirc.Stream(seed)
	c := make(qcirc.Circuit, gates)
	for i := range c {
		kind, wires := qcirc.Kind(rng.IntN(int(qcirc.NumKinds))), rng.Perm(qubits)
		if c[i] = kind.On(wires[0]); kind.IsTwoQubit() {
			c[i] = kind.OnPair(wires[0], wires[1])
		}
		if kind.IsRotation() {
			c[i].Angle = rng.NormFloat64()
		}
	}
	return c
}

func TestLayoutKeepsEachWiresOrderAndOverlapsNothing(t *testing.T) {
	c := randomCircuit(1, 300, 5)
	columns, wires := layOut(c, Options{})
	var drawn qcirc.Circuit
	for i, column := range columns {
		covered := make([]int, wires)
		for _, s := range column {
			drawn = append(drawn, s.Gate)
			for wire, bottom := s.span(); wire <= bottom; wire++ {
				covered[wire]++
			}
		}
		if slices.Max(covered) != 1 {
			t.Errorf("column %d covers its wires %v times", i, covered)
		}
	}
	for wire := range wires {
		elsewhere := func(g qcirc.Gate) bool { return g.Mask()>>wire&1 == 0 }
		if !slices.Equal(slices.DeleteFunc(slices.Clone(c), elsewhere), slices.DeleteFunc(slices.Clone(drawn), elsewhere)) {
			t.Errorf("wire %d shows its gates in another order", wire)
		}
	}
}

func TestSVGHasAGroupForEachGateAndKeepsTextAsText(t *testing.T) {
	const label = `<script>"&`
	c := append(qcirc.Circuit{qcirc.RY.On(0)}, randomCircuit(2, 200, 4)...)
	var picture struct {
		Gates []struct {
			Class string   `xml:"class,attr"`
			Texts []string `xml:"text"`
		} `xml:"g>g"`
		Width int `xml:"width,attr"`
	}
	if err := xml.Unmarshal([]byte(SVG(c, Options{Pixels: 800, Changed: []bool{true}, Angles: map[int]string{0: label}})), &picture); err != nil {
		t.Fatal(err)
	}
	if len(picture.Gates) != len(c) || picture.Width > 800 {
		t.Fatalf("%d groups for %d gates, %d pixels wide", len(picture.Gates), len(c), picture.Width)
	}
	if first := picture.Gates[0]; first.Class != "gate changed" || !slices.Equal(first.Texts, []string{"RY", label}) {
		t.Errorf("the first gate is %+v", first)
	}
	if second := picture.Gates[1]; second.Class != "gate" {
		t.Errorf("the second gate is %+v", second)
	}
}

func TestTextWrapsAndLosesNoGate(t *testing.T) {
	c := randomCircuit(3, 100, 12)
	text := Text(c, Options{Width: 60, Changed: slices.Repeat([]bool{true}, len(c))})
	for line := range strings.SplitSeq(text, "\n") {
		if utf8.RuneCountInString(line) > 60 {
			t.Fatalf("too long: %s", line)
		}
	}
	if got := strings.Count(text, "*"); got != len(c) {
		t.Errorf("%d gates are drawn, want %d", got, len(c))
	}
}

func TestEmptyCircuitIsBareWires(t *testing.T) {
	if got, want := Text(nil, Options{Qubits: 2}), "q0: ─\n\nq1: ─\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnglesAreRoundedToAMilliradian(t *testing.T) {
	c := qcirc.Circuit{qcirc.RX.On(0).At(-1e-7), qcirc.RY.On(0).At(-3.14159)}
	if got, want := Text(c, Options{}), "q0: ─RX(0)──RY(-3.142)──\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestChanges(t *testing.T) {
	h, x, ry := qcirc.H.On(0), qcirc.X.On(1), qcirc.RY.On(0)
	for name, tc := range map[string]struct {
		before, after qcirc.Circuit
		want          []bool
	}{
		"new angle": {qcirc.Circuit{ry.At(1)}, qcirc.Circuit{ry.At(2)}, []bool{false}},
		"insertion": {qcirc.Circuit{h, x}, qcirc.Circuit{ry, h, x}, []bool{true, false, false}},
		"deletion":  {qcirc.Circuit{ry, h, x}, qcirc.Circuit{h, x}, []bool{false, false}},
		"move":      {qcirc.Circuit{h, x, ry}, qcirc.Circuit{ry, h, x}, []bool{true, false, false}},
		"from none": {nil, qcirc.Circuit{h}, []bool{true}},
	} {
		if got := Changes(tc.before, tc.after); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}
