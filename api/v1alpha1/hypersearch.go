package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// HyperSearch looks for a model's settings in rounds, and keeps the winning model.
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
type HyperSearch struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says what to compute.
	Spec HyperSearchSpec `json:"spec"`
	// Status says how far the work has come.
	// +kubebuilder:default={observedGeneration:-1}
	Status Status `json:"status,omitzero"`
}

// HyperSearchList is a list of HyperSearch resources.
//
// +kubebuilder:object:root=true
type HyperSearchList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []HyperSearch `json:"items"`
}

// Execution implements Resource.
func (r *HyperSearch) Execution() *Execution { return &r.Spec.Execution }

// State implements Resource.
func (r *HyperSearch) State() *Status { return &r.Status }

// References implements Resource.
func (r *HyperSearch) References() []Reference {
	return r.Spec.DatasetRef.references(KindCircuitDataset, "spec.datasetRef")
}

// ConfigMapKeys implements Resource.
func (r *HyperSearch) ConfigMapKeys() []ConfigMapKeyRef { return nil }

// HyperSearchSpec is a dataset and the settings to try on it.
type HyperSearchSpec struct {
	// DatasetRef names the CircuitDataset to train on.
	DatasetRef NameRef `json:"datasetRef"`
	// Training holds the settings that the first round starts from.
	Training Training `json:"training,omitzero"`
	// Execution says how the work runs on a cluster. It never changes the result.
	// +kubebuilder:default={}
	Execution Execution `json:"execution,omitzero"`
}
