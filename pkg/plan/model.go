package plan

import (
	"cmp"
	"fmt"

	"qdd.dev/qdd/api/v1alpha1"
)

// TrainingField is the path of a model's settings.
const TrainingField = "spec.training"

var energyTraining = v1alpha1.Training{
	Layers:        v1alpha1.Layers{128, 64, 32},
	LearningRate:  new(v1alpha1.LearningRate(0.001)),
	Loss:          new(v1alpha1.Loss("L2")),
	WeightDecay:   new(v1alpha1.WeightDecay(0)),
	NoiseLower:    new(v1alpha1.NoiseBound(0)),
	NoiseUpper:    new(v1alpha1.NoiseBound(0.9)),
	NoiseUncapped: new(false),
	AngleBins:     new(v1alpha1.AngleBins(0)),
	Epochs:        new(v1alpha1.Epochs(30)),
	BatchSize:     new(v1alpha1.BatchSize(128)),
	TestPercent:   new(int32(15)),
	Seed:          new(v1alpha1.Seed(1)),
}

// WithDefaults is Inherit from the default settings. A property that the user
// labelled is dreamed at the decoded circuit, which needs a precise model and no
// noise, and it tends to come in few rows.
func WithDefaults(given v1alpha1.Training, simulated bool) (v1alpha1.Training, error) {
	t := energyTraining
	if !simulated {
		t.NoiseUpper, t.WeightDecay = new(v1alpha1.NoiseBound(0)), new(v1alpha1.WeightDecay(1))
		t.BatchSize = new(v1alpha1.BatchSize(32))
	}
	return Inherit(given, t)
}

// Model is the recipe of an EnergyModel.
type Model struct {
	// Dataset and SettingsFrom are key prefixes.
	Dataset      string `json:"dataset"`
	SettingsFrom string `json:"settingsFrom,omitempty"`
	// Training has every setting, unless the rest come from SettingsFrom.
	Training v1alpha1.Training `json:"training"`
}

func (p *Plan) addModel(spec *v1alpha1.EnergyModelSpec, in Inputs) (err error) {
	p.Model = &Model{
		Dataset:      in.artifact(v1alpha1.KindCircuitDataset, &spec.DatasetRef),
		SettingsFrom: in.artifact(v1alpha1.KindHyperSearch, spec.SettingsFrom),
		Training:     spec.Training,
	}
	if spec.SettingsFrom == nil {
		p.Model.Training, err = WithDefaults(spec.Training, p.isSimulated())
	}
	return Invalid(TrainingField, err)
}

// Inherit fills in the settings that t lacks from a base that has all of them. It
// fails if they do not go together.
func Inherit(t, base v1alpha1.Training) (v1alpha1.Training, error) {
	if len(t.Layers) == 0 {
		t.Layers = base.Layers
	}
	t = v1alpha1.Training{
		Layers:        t.Layers,
		LearningRate:  cmp.Or(t.LearningRate, base.LearningRate),
		Loss:          cmp.Or(t.Loss, base.Loss),
		WeightDecay:   cmp.Or(t.WeightDecay, base.WeightDecay),
		NoiseLower:    cmp.Or(t.NoiseLower, base.NoiseLower),
		NoiseUpper:    cmp.Or(t.NoiseUpper, base.NoiseUpper),
		NoiseUncapped: cmp.Or(t.NoiseUncapped, base.NoiseUncapped),
		AngleBins:     cmp.Or(t.AngleBins, base.AngleBins),
		Epochs:        cmp.Or(t.Epochs, base.Epochs),
		BatchSize:     cmp.Or(t.BatchSize, base.BatchSize),
		TestPercent:   cmp.Or(t.TestPercent, base.TestPercent),
		Seed:          cmp.Or(t.Seed, base.Seed),
	}
	// At a lower bound of 1, capped noise would leave nothing of the circuit.
	if lower, upper := *t.NoiseLower, *t.NoiseUpper; lower > upper || lower > 0.99 {
		return t, fmt.Errorf("noiseLower is %g: it must be at most 0.99, and at most noiseUpper, which is %g", lower, upper)
	}
	return t, nil
}

// TrainingKey is the same for equal settings.
func TrainingKey(t v1alpha1.Training) string { return fingerprint(t) }
