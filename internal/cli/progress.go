package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"qdd.dev/qdd/internal/manifest"
	"qdd.dev/qdd/pkg/task"
)

const (
	// lineInterval is the least time between plain lines about one stage.
	lineInterval = 10 * time.Second
	barSteps     = 1000
)

// progress shows how a run is going: a bar on a terminal, plain lines elsewhere.
// It uses no colour.
type progress struct {
	out      io.Writer
	terminal bool

	step    manifest.Step
	started time.Time
	worked  bool

	// The current stage, and its first report.
	stage      string
	first      task.Progress
	stageStart time.Time
	lastLine   time.Time
	bar        *progressbar.ProgressBar
}

func newProgress(out io.Writer) *progress { return &progress{out: out, terminal: isTerminal(out)} }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (p *progress) say(format string, args ...any) { fmt.Fprintf(p.out, format+"\n", args...) }

func (p *progress) begin(step manifest.Step) {
	p.step, p.started, p.worked = step, time.Now(), false
}

func (p *progress) end(succeeded bool) {
	p.closeStage()
	switch {
	case succeeded && p.worked:
		p.say("%s: done in %.1fs", p.step.ID, time.Since(p.started).Seconds())
	case succeeded:
		p.say("%s: up to date", p.step.ID)
	}
}

func (p *progress) update(now task.Progress) {
	stage := fmt.Sprintf("%s: %s", p.step.ID, now.Stage)
	if now.Plan.Prefix() != p.step.Plan.Prefix() {
		stage = fmt.Sprintf("%s: mending %s: %s", p.step.ID, now.Plan.Prefix(), now.Stage)
	}
	if stage != p.stage {
		p.openStage(stage, now)
	}
	share := now.Done / float64(now.Shards)
	if !p.terminal && time.Since(p.lastLine) < lineInterval {
		return
	}
	detail := p.detail(now)
	if p.terminal {
		p.bar.Describe(strings.TrimSuffix(stage+", "+detail, ", "))
		_ = p.bar.Set(int(share * (barSteps - 1))) // A bar that cannot be drawn harms nothing.
		return
	}
	p.lastLine = time.Now()
	p.say("%s", strings.TrimSuffix(fmt.Sprintf("%s: %.0f%%, %s", stage, 100*share, detail), ", "))
}

// detail gives the stage's note, and the time left at its pace so far.
func (p *progress) detail(now task.Progress) string {
	var parts []string
	if now.Note != "" {
		parts = append(parts, now.Note)
	}
	if spent, gained := time.Since(p.stageStart), now.Done-p.first.Done; gained > 0 && spent > time.Second {
		left := spent.Seconds() / gained * (float64(now.Shards) - now.Done)
		parts = append(parts, roughly(left)+" left")
	}
	return strings.Join(parts, ", ")
}

// roughly words a number of seconds.
func roughly(seconds float64) string {
	switch {
	case seconds < 100:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 100*60:
		return fmt.Sprintf("%.0f min", seconds/60)
	case seconds < 48*3600:
		return fmt.Sprintf("%.1f h", seconds/3600)
	}
	return fmt.Sprintf("%.0f days", seconds/(24*3600))
}

func (p *progress) openStage(stage string, now task.Progress) {
	p.closeStage()
	p.worked, p.stage, p.first = true, stage, now
	p.stageStart, p.lastLine = time.Now(), time.Now()
	if !p.terminal {
		p.say("%s: %.0f of %d shards to do", stage, float64(now.Shards)-now.Done, now.Shards)
		return
	}
	p.bar = progressbar.NewOptions(barSteps,
		progressbar.OptionSetWriter(p.out), progressbar.OptionSetWidth(20), progressbar.OptionShowDescriptionAtLineEnd(),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

func (p *progress) closeStage() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	p.stage, p.bar = "", nil
}
