package report_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"qdd.dev/qdd/internal/cli"
	"qdd.dev/qdd/pkg/store"
	"qdd.dev/qdd/pkg/task"
)

const (
	hostileName     = `"><script>alert(1)</script>`
	hostileProperty = `</text></svg><img src=x onerror=alert(1)>`
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// experiment is a store that holds testdata/experiment.yaml.
type experiment struct {
	*testing.T
	dir   string
	store *store.Store
}

func newExperiment(t *testing.T) experiment {
	e := experiment{T: t, dir: t.TempDir()}
	e.qdd("run", "-f", "testdata/experiment.yaml")
	var err error
	e.store, err = store.Open(t.Context(), e.dir)
	check(t, err)
	// No manifest could give this name, but a store may come from anyone.
	check(t, e.store.SetName(t.Context(), "DreamRun", hostileName, e.artifact("DreamRun", "guided").Prefix()))
	return e
}

func (e experiment) qdd(args ...string) string {
	e.Helper()
	var stdout, stderr strings.Builder
	if cli.Main(e.Context(), append(args, "--store", e.dir), nil, &stdout, &stderr) != 0 {
		e.Fatal(&stderr)
	}
	return stdout.String()
}

func (e experiment) artifact(kind, name string) store.Artifact {
	prefix, err := e.store.Named(e.Context(), kind, name)
	check(e.T, err)
	return e.store.Artifact(prefix)
}

var markup = regexp.MustCompile(`(\s*<[^>]*>\s*)+`)

// text returns what a report says, with | for each run of tags and - for minus.
func (e experiment) text(artifacts ...string) string {
	page := e.qdd(append([]string{"report", "-o", "-"}, artifacts...)...)
	return strings.ReplaceAll(html.UnescapeString(markup.ReplaceAllString(page, "|")), "−", "-")
}

func (e experiment) says(text string, wants ...string) {
	e.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			e.Errorf("the report does not say %q", want)
		}
	}
}

func TestReport(t *testing.T) {
	whole := newExperiment(t)
	run := func(name string, test func(e experiment)) {
		t.Run(name, func(t *testing.T) { test(experiment{t, whole.dir, whole.store}) })
	}

	run("dreams stand beside their control", func(e experiment) {
		var r task.PaperResult
		check(e.T, e.artifact("DreamRun", "paper").ReadJSON(e.Context(), store.ResultFile, &r))
		m, control := r.Metrics, r.Control
		e.says(e.text("paper"),
			// The open chain of three has the ground energy −2(cos π/7 + cos 2π/7 + cos 3π/7).
			"|Exact energy|-3.493959|",
			fmt.Sprintf("|Mean final energy|%.6f|%.6f|", m.MeanFinalEnergy, control.MeanFinalEnergy),
			fmt.Sprintf("|%v%%|control %v%%\n%v%% start there|", m.PercentMinimumBelowMeanField, control.PercentMinimumBelowMeanField, m.PercentInitialBelowMeanField),
			"Table 1", "Table 2", "Predicted against true energy", "|2|dreaming|noiseUpper 0.9|", "Training curves", "100 random circuits on 3 qubits")
	})

	run("only runs on one problem are compared", func(e experiment) {
		e.says(e.text(), "|Comparison|3 runs|", "|brief|dreams|", "A sweep with the strategy Guided over 2 Hamiltonians", "How the best circuit arose")
		if strings.Contains(e.text("guided", "property"), "Comparison") {
			e.Error("an energy is compared with a property")
		}
	})

	run("a prediction is never called an energy", func(e experiment) {
		text := e.text("property")
		e.says(text, "every value below is a prediction", "predicted "+hostileProperty, "Edits that raised the prediction most")
		if found := regexp.MustCompile(`.{0,40}([eE]nergy\b).{0,40}`).FindString(text); found != "" {
			e.Errorf("it says %q", found)
		}
	})

	run("no number is lost and no markup gets in", func(e experiment) {
		page := e.qdd("report", "-o", "-")
		for _, bad := range []string{"NaN", "Inf\"", "%!", "ZgotmplZ", "<img", hostileName} {
			if strings.Contains(page, bad) {
				e.Errorf("the page holds %s", bad)
			}
		}
	})

	run("a dataset's rows are not read", func(e experiment) {
		before := e.text()
		check(e.T, os.Remove(filepath.Join(e.dir, e.artifact("CircuitDataset", "chain").Prefix(), "part-00000.parquet")))
		if e.text() != before {
			e.Error("the report changed")
		}
	})
}
