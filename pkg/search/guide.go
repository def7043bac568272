package search

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/train"
)

var (
	// For each child, dreamDraws edits are scored by the input gradient, and
	// dreamPredictions of them by the network itself.
	dreamDraws       = int(tune("draws", 24))
	dreamPredictions = int(tune("predictions", 8))
	// For each visit, the network chooses among parentDraws elites. The first
	// blindVisits of a round go where Evolution's would.
	parentDraws = int(tune("parents", 8))
	blindVisits = int(tune("blindvisits", 2))
	// greed is how sharply the gradient's standardised scores decide.
	greed = tune("greed", 2)
	// blindShare is the share of children drawn as Evolution draws them, so that the
	// network keeps learning about edits that it thinks little of.
	blindShare = tune("blind", 0.35)

	// lessonsKept is the number of recent labels that the network trains on.
	lessonsKept   = int(tune("lessons", 1024))
	stepsPerRound = int(tune("steps", 6))
	batchSize     = int(tune("batch", 32))
	// studyEpochs is the number of passes over a dataset, and MaxStudied the most
	// circuits of it that they read.
	studyEpochs = int(tune("epochs", 2))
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
	settings := train.Settings{
		Hidden: []int{int(tune("h1", 32)), int(tune("h2", 16))}, LearningRate: tune("rate", 0.005), WeightDecay: tune("decay", 0),
		Seed: qcirc.Stream(s.Seed, s.Island).Int64(),
	}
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

var tPow = tune("pow", .5)
var tRefused, tDrift, tLagLow = tune("refused", 1), tune("drift", 1), tune("laglow", 3)

// outcome is what the network learns of a label: how far the circuit trails the
// front, on a scale of about −2 to 1. An edit that changed nothing counts as a miss.
func outcome(v verdict, lag float64, unchanged bool) float64 {
	if unchanged && v != record {
		return tRefused
	}
	if lag < 0 {
		return -min(math.Pow(-lag, tPow), tLagLow)
	}
	return min(math.Sqrt(lag/2), tRefused)
}

func (g *guide) remember(hot []int32, outcome float64) {
	g.lessons = append(g.lessons[max(0, len(g.lessons)+1-lessonsKept):], lesson{hot, outcome})
}

// learn trains on the recent labels.
func (g *guide) learn(rng *rand.Rand) {
	for i := 0; i < stepsPerRound && len(g.lessons) > 0; i++ {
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
