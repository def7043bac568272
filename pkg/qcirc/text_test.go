package qcirc_test

import (
	"slices"
	"strings"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
)

func circuitOf(t *testing.T, text string) qcirc.Circuit {
	t.Helper()
	c, err := qcirc.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTextReadsBackExactly(t *testing.T) {
	generator := qcirc.NewGenerator(&qcirc.Space{Qubits: 12, Gates: qcirc.Kinds()}, 1, 6)
	for i := range 300 {
		c := generator.Draw(qcirc.Stream(7, i))
		if back := circuitOf(t, c.String()); !slices.Equal(back, c) {
			t.Fatalf("%s read back as %s", c, back)
		}
	}
}

func TestParseAcceptsWhatPeopleType(t *testing.T) {
	want := qcirc.Circuit{qcirc.H.On(0), qcirc.CRY.OnPair(1, 0).At(-0.5)}
	for _, text := range []string{
		"H=0=nop=nop@CRY=1=0=-0.5",
		"h=0=NOP=Nop@cry=1=0=-5e-1",
		" H = 0 = nop = nop @ CRY = 1 = 0 = -.5 @\r",
		"H=0=nop=nop@nop=nop=nop=nop@CRY=1=0=-0.5",
	} {
		if got := circuitOf(t, text); !slices.Equal(got, want) {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"H=0=nop=nop@FOO=0=nop=nop": `gate 2 ("FOO=0=nop=nop"): unknown gate "FOO"`,
		"cx=0=1=nop":                "its name here is CNOT",
		"RY=0=1=0.5":                "write CRY",
		"X=0=1=nop":                 "write CNOT",
		"H=0=1=nop":                 "has no controlled form",
		"CNOT=0=nop=nop":            "the control must be a qubit",
		"CNOT=2=2=nop":              "the same qubit",
		"H=64=nop=nop":              "from 0 to 63",
		"H=0=nop=0.5":               "takes no angle",
		"RX=0=nop=NaN":              "finite number",
		"RX=0=nop=1e999":            "finite number",
		"RX=0=nop=0,5":              "finite number",
		"RX=0=nop=pi":               "write the number",
		"RX=0=nop":                  "want GATE=target=control=angle",
		strings.Repeat("@", 1<<20):  "the limit is 1000000",
	} {
		if _, err := qcirc.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestRotationsWithOneNameShareAnAngle(t *testing.T) {
	a, err := qcirc.ParseAnsatz("RY=0=nop=a@RY=1=nop=nop@RX=0=nop=0.5@RZ=1=nop=a@RZ=0=nop=nop")
	if err != nil {
		t.Fatal(err)
	}
	const want = "RY=0=nop=1@RY=1=nop=2@RX=0=nop=0.5@RZ=1=nop=1@RZ=0=nop=3"
	if got := a.Bind([]float64{1, 2, 3}).String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if a.CheckUntied() == nil {
		t.Error("a shared name passed as untied")
	}
}
