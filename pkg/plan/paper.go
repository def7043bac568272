package plan

import "qdd.dev/qdd/api/v1alpha1"

// Paper is the recipe of a DreamRun with the strategy Paper.
type Paper struct {
	DreamRun
	v1alpha1.PaperSettings
}

func (p *Plan) addPaper(run DreamRun, spec *v1alpha1.DreamRunSpec) error {
	if from := run.Start.From; from == v1alpha1.FromBasisState || from == v1alpha1.FromMeanField {
		return Invalidf(StartField+".from", "the strategy Paper starts from Dataset or Random; the dataset's circuits.meanField puts the mean field before each circuit")
	}
	p.Paper = &Paper{DreamRun: run, PaperSettings: spec.PaperSettings}
	return nil
}
