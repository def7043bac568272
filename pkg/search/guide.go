package search

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/train"
)

const (
	// lessonsKept is the number of recent labels that the network trains on.
	lessonsKept = 1024
	batchSize   = 32
	// A round trains for earlySteps until the lessons are all there, and then lateSteps.
	earlySteps, lateSteps = 6, 3
	// studyEpochs is the number of passes over a dataset.
	studyEpochs = 2
)

// MaxStudied is the most circuits of a dataset that Guided trains its own network on.
const MaxStudied = 4096

// guide is Guided's network. It reads a circuit, the edits to make to it, and what
// exact gradients say of those, and predicts the outcome of labelling the result.
type guide struct {
	reader  reader
	trainer *train.Trainer
	lessons []lesson
}

// lesson is a network's input, and what it should have predicted.
type lesson struct {
	Hot     []int32
	Outcome float64
}

func newGuide(space *qcirc.Space, s Settings) *guide {
	g := &guide{reader: newReader(space, s.Encoding)}
	settings := train.Settings{Hidden: []int{32, 16}, LearningRate: 0.005, Seed: qcirc.Stream(s.Seed, s.Island).Int64()}
	var model *train.Model
	if s.Model == nil {
		model = train.NewModel(g.reader.width, settings)
	} else {
		// Its raw output, the standardised energy, is already lower for better circuits.
		model = s.Model.Widen(g.reader.width - s.Model.Inputs())
		model.Mean, model.Scale = 0, 1
	}
	g.trainer = train.NewTrainer(model, settings)
	return g
}

// study trains on a dataset's standardised labels, as an energy model is trained.
func (g *guide) study(dataset []Labelled, rng *rand.Rand) {
	dataset = dataset[:min(len(dataset), MaxStudied)]
	labels := make([]float64, len(dataset))
	for i, c := range dataset {
		labels[i] = c.Label
	}
	mean, deviation := stat.MeanStdDev(labels, nil)
	if !(deviation > 1e-9) {
		return
	}
	lessons := make([]lesson, len(dataset))
	for i, c := range dataset {
		lessons[i] = lesson{g.reader.appendCircuit(nil, c.Circuit), (c.Label - mean) / deviation}
	}
	for range studyEpochs * len(lessons) / batchSize {
		g.step(lessons, 0, rng)
	}
}

// outcome is what the network learns of a label: its lag, squeezed to lie between
// −3 and 1. Lags need no ground energy, and mean the same all along the front. A
// child that finds nothing new is a miss, or the network would learn to repeat itself.
func (a *archive) outcome(c *child) float64 {
	cnots, value := c.label.Circuit.CNOTs(), c.label.Value
	if !(value < c.goal.bar) || a.knows(cnots, value, c.goal.tolerance) {
		return 1
	}
	lag := a.lag(cnots, value)
	if lag < 0 {
		return -math.Sqrt(-lag)
	}
	return min(math.Sqrt(lag/2), 1)
}

func (g *guide) remember(hot []int32, outcome float64) {
	g.lessons = append(g.lessons[max(0, len(g.lessons)+1-lessonsKept):], lesson{hot, outcome})
}

// learn trains on the recent labels.
func (g *guide) learn(rng *rand.Rand) {
	steps := earlySteps
	if len(g.lessons) == lessonsKept {
		steps = lateSteps
	}
	for i := 0; i < steps && len(g.lessons) > 0; i++ {
		g.step(g.lessons, batchSize/2, rng)
	}
}

// step trains on a batch, of which some lessons come from the last two rounds.
func (g *guide) step(lessons []lesson, recent int, rng *rand.Rand) {
	batch, outcomes := make([][]int32, batchSize), make([]float64, batchSize)
	for i := range batch {
		from := lessons
		if i < recent {
			from = lessons[max(0, len(lessons)-2*RoundLabels):]
		}
		l := drawOne(from, rng)
		batch[i], outcomes[i] = l.Hot, l.Outcome
	}
	// Outcomes are bounded, and a network that diverged all the same only advises badly.
	_, _ = g.trainer.Step(batch, outcomes)
}
