package manifest

import (
	"os"
	"strings"
	"testing"
)

// A fingerprint that changes makes every user's store compute its results again.
// Change these only along with a kind's revision or a default.
func TestTheExamplesKeepTheirFingerprints(t *testing.T) {
	for example, want := range map[string]string{
		"demo":           "8865b6f6c5e377321efb 932fc4130dbedd54bc0a 9cad292891603422e365 f8ad1c9c67ae415e9c10",
		"sweep":          "c1d7ae2b92c48c4ab840 a3a745a25d3b8d67ee23",
		"noise":          "8ef68b4aef2ad87081d4 b65561a8908385f2b6f6",
		"state":          "e83a532931620b1c806c 33d48db8e8ba2e26f377",
		"expressibility": "b7adacf51740a24ee131 9bb1951702e306aa884d",
		"property":       "7aef8464181b89c8a9f8 2d133144d850baca299b 65be178b8f8258c8faa1",
	} {
		text, err := os.ReadFile("../../examples/" + example + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		all, err := steps(string(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, step := range all {
			got = append(got, step.Plan.Fingerprint)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has the fingerprints %v, want %s", example, got, want)
		}
	}
}
