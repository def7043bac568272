package plan

import (
	"cmp"

	"qdd.dev/qdd/api/v1alpha1"
)

const (
	defaultDreams   = 100
	defaultSteps    = 40
	defaultStepSize = 0.1
	// shardSteps bounds the steps that a shard records, and so its memory.
	shardSteps = 1 << 14
)

// Paper is the recipe of a DreamRun with the strategy Paper.
type Paper struct {
	DreamRun
	// PaperSettings has its defaults, apart from the target.
	v1alpha1.PaperSettings
}

func (p *Plan) addPaper(run DreamRun, spec *v1alpha1.DreamRunSpec) (err error) {
	switch run.Start.From {
	case v1alpha1.FromBasisState, v1alpha1.FromMeanField:
		return Invalidf(StartField+".from", "the strategy Paper starts from Dataset or Random; the dataset's circuits.meanField puts the mean field before each circuit")
	case v1alpha1.FromDataset:
		run.Start.From = ""
	}
	given := int32(len(run.Start.Circuits))
	p.Paper = &Paper{DreamRun: run}
	if p.Paper.PaperSettings, err = p.dreaming(spec.PaperSettings, cmp.Or(given, defaultDreams), "spec"); err != nil {
		return err
	}
	if p.Paper.Dreams < given {
		return Invalidf("spec.dreams", "%d dreams cannot start from %d circuits: leave it out to dream each once", p.Paper.Dreams, given)
	}
	if !p.isSimulated() && spec.TargetValue == nil {
		return Invalidf("spec.targetValue", "the dataset is labelled with a property of yours: give the value to dream towards")
	}
	return nil
}

// dreaming checks the settings under a field, and fills in their defaults.
func (p *Plan) dreaming(s v1alpha1.PaperSettings, dreams int32, field string) (v1alpha1.PaperSettings, error) {
	if s.TargetEnergy != nil && !p.isSimulated() {
		return s, Invalidf(field+".targetEnergy", "the dataset is labelled with a property of yours, not with energies: give targetValue")
	}
	if s.TargetEnergy != nil && s.TargetValue != nil {
		return s, Invalidf(field+".targetValue", "give targetEnergy or targetValue, not both")
	}
	if !p.isSimulated() {
		s.LossAt = cmp.Or(s.LossAt, v1alpha1.LossAtCircuit)
	}
	s.LossAt = cmp.Or(s.LossAt, v1alpha1.LossAtVector)
	s.Dreams, s.Steps, s.StepSize = cmp.Or(s.Dreams, dreams), cmp.Or(s.Steps, defaultSteps), cmp.Or(s.StepSize, defaultStepSize)
	return s, nil
}

// labelWork estimates the work of one label under a dataset's settings.
func (d *Dataset) labelWork(gates, terms int) int64 {
	untargeted := *d
	untargeted.Window = nil
	return untargeted.rowWork(int64(max(gates, 1)), int64(terms))
}

// Layout splits the dreams into shards, where circuits have about this many gates
// and are labelled as in this dataset, under a Hamiltonian of this many terms.
func (p *Paper) Layout(d *Dataset, gates, terms int) Layout {
	// A dream and its control have at most a label a step each.
	dreams, work := int64(p.Dreams), 2*int64(p.Steps)*d.labelWork(gates, terms)
	shards := max(min(ceilDiv(dreams, max(1, podWork/8/work)), fewShards), ceilDiv(dreams, max(1, shardSteps/int64(p.Steps))))
	if shards > 2 {
		shards = min(dreams, ceilDiv(shards, 4)*4)
	}
	return Layout{Rows: dreams, Shards: int(shards), Pods: int(min(shards, ceilDiv(dreams, max(1, podWork/work))))}
}
