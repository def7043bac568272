package plan

import "qdd.dev/qdd/api/v1alpha1"

// Search is the recipe of a DreamRun with any strategy but Paper.
type Search struct {
	DreamRun
	Strategy string `json:"strategy"`
	v1alpha1.SearchSettings
}

func (p *Plan) addSearch(run DreamRun, spec *v1alpha1.DreamRunSpec) error {
	p.Search = &Search{DreamRun: run, Strategy: spec.Strategy, SearchSettings: spec.SearchSettings}
	return nil
}
