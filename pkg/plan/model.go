package plan

import "qdd.dev/qdd/api/v1alpha1"

// Model is the recipe of an EnergyModel.
type Model struct {
	// Dataset and SettingsFrom are key prefixes.
	Dataset      string            `json:"dataset"`
	SettingsFrom string            `json:"settingsFrom,omitempty"`
	Training     v1alpha1.Training `json:"training"`
}

func (p *Plan) addModel(spec *v1alpha1.EnergyModelSpec, in Inputs) error {
	p.Model = &Model{
		Dataset:      in.artifact(v1alpha1.KindCircuitDataset, &spec.DatasetRef),
		SettingsFrom: in.artifact(v1alpha1.KindHyperSearch, spec.SettingsFrom),
		Training:     spec.Training,
	}
	return nil
}
