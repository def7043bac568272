package plan

import "qdd.dev/qdd/api/v1alpha1"

// HyperSearch is the recipe of a HyperSearch.
type HyperSearch struct {
	// Dataset is a key prefix.
	Dataset  string            `json:"dataset"`
	Training v1alpha1.Training `json:"training"`
}

func (p *Plan) addHyperSearch(spec *v1alpha1.HyperSearchSpec, in Inputs) error {
	p.HyperSearch = &HyperSearch{
		Dataset:  in.artifact(v1alpha1.KindCircuitDataset, &spec.DatasetRef),
		Training: spec.Training,
	}
	return nil
}
