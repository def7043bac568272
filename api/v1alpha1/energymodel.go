package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// EnergyModel is a network trained to predict a dataset's labels.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=qdd
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Progress,type=string,JSONPath=`.status.progress.text`
// +kubebuilder:printcolumn:name=Test-Error,type=number,JSONPath=`.status.summary.testError`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type EnergyModel struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says what to compute.
	Spec EnergyModelSpec `json:"spec"`
	// Status says how far the work has come.
	// +kubebuilder:default={observedGeneration:-1}
	Status Status `json:"status,omitzero"`
}

// EnergyModelList is a list of EnergyModel resources.
//
// +kubebuilder:object:root=true
type EnergyModelList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []EnergyModel `json:"items"`
}

// Execution implements Resource.
func (r *EnergyModel) Execution() *Execution { return &r.Spec.Execution }

// State implements Resource.
func (r *EnergyModel) State() *Status { return &r.Status }

// References implements Resource.
func (r *EnergyModel) References() []Reference {
	return append(r.Spec.DatasetRef.references(KindCircuitDataset, "spec.datasetRef"),
		r.Spec.SettingsFrom.references(KindHyperSearch, "spec.settingsFrom")...)
}

// ConfigMapKeys implements Resource.
func (r *EnergyModel) ConfigMapKeys() []ConfigMapKeyRef { return nil }

// EnergyModelSpec is a dataset and how to train on it.
type EnergyModelSpec struct {
	// DatasetRef names the CircuitDataset to train on.
	DatasetRef NameRef `json:"datasetRef"`
	// SettingsFrom names a HyperSearch whose winning settings replace the defaults.
	SettingsFrom *NameRef `json:"settingsFrom,omitempty"`
	// Training holds the settings that differ from those.
	Training Training `json:"training,omitzero"`
	// Execution says how the work runs on a cluster. It never changes the result.
	// +kubebuilder:default={}
	Execution Execution `json:"execution,omitzero"`
}
