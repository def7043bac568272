package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/train"
)

var (
	// For each child, dreamDraws edits are scored by the input gradient, and
	// dreamPredictions of them by the network itself.
	dreamDraws       = int(tune("draws", 16))
	dreamPredictions = int(tune("predictions", 4))
	// greed is how sharply the gradient's standardised scores decide.
	greed = tune("greed", 2)
	// blindShare is the share of children drawn as Evolution draws them, so that the
	// network keeps learning about edits that it thinks little of.
	blindShare = tune("blind", 0.15)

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

var tRefused, tDrift, tLagLow = tune("refused", 1), tune("drift", 1), tune("laglow", 3)

// outcome is what the network learns of a label: how far the circuit trails the
// front, on a scale of about −2 to 1. An edit that changed nothing counts as a miss.
func outcome(v verdict, lag float64, unchanged bool) float64 {
	if unchanged && v != record {
		return tRefused
	}
	if lag < 0 {
		return -min(math.Sqrt(-lag), tLagLow)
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

// dream returns a function that draws an elite's children, the most promising first.
//
// One backward pass gives the network's gradient by every place of its input. Summed
// over the places that an edit would set, it scores that edit to first order, which
// is cheap enough for many. The network then reads in full those that the scores favour.
func (g *guide) dream(w *worker, a *archive, parent *elite, rng *rand.Rand) func() (child, bool) {
	view := g.reader.view(a, parent)
	gradient := w.predictor.Gradients(nil, [][]int32{view.hot})[0]
	var queue []child
	return func() (child, bool) {
		if rng.Float64() < blindShare {
			p, ok := w.kit.propose(parent, rng)
			if !ok {
				return child{}, false
			}
			return child{proposal: p, hot: view.read(&p)}, true
		}
		if len(queue) == 0 {
			queue = view.rank(w, shortlist(w.kit, view, gradient, rng))
		}
		if len(queue) == 0 {
			return child{}, false
		}
		next := queue[0]
		queue = queue[1:]
		return next, true
	}
}

// scored is a proposal and a score of it, of which lower is better.
type scored struct {
	*proposal
	score float64
}

func byScore(a, b scored) int { return cmp.Compare(a.score, b.score) }

// shortlist draws proposals with weight exp(−greed · standardised first-order score).
func shortlist(k *kit, v *view, gradient []float32, rng *rand.Rand) []scored {
	proposals := make([]proposal, dreamDraws*labelsPerVisit)
	list, scores := make([]scored, 0, len(proposals)), make([]float64, 0, len(proposals))
	var places []int32
	for i := range proposals {
		var ok bool
		if proposals[i], ok = k.propose(v.parent, rng); !ok {
			continue
		}
		score := 0.0
		places = v.appendEdits(places[:0], &proposals[i])
		for _, place := range places {
			score += float64(gradient[place])
		}
		list, scores = append(list, scored{&proposals[i], score}), append(scores, score)
	}
	deviation := stat.PopStdDev(scores, nil) + 1e-12
	for i := range list {
		list[i].score = greed*list[i].score/deviation + math.Log(rng.ExpFloat64())
	}
	slices.SortFunc(list, byScore)
	return list[:min(len(list), dreamPredictions*labelsPerVisit)]
}

// rank sorts proposals by the network's prediction.
func (v *view) rank(w *worker, list []scored) []child {
	batch := make([][]int32, len(list))
	for i, s := range list {
		batch[i] = v.read(s.proposal)
	}
	predictions := w.predictor.Predict(nil, batch)
	order := make([]int, len(list))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(predictions[a], predictions[b]) })
	children := make([]child, len(list))
	for i, j := range order {
		children[i] = child{proposal: *list[j].proposal, hot: batch[j]}
	}
	return children
}
