package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// CircuitDataset is a table of circuits, each labelled with its VQE energy.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=qdd
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Progress,type=string,JSONPath=`.status.progress.text`
// +kubebuilder:printcolumn:name=Best,type=number,JSONPath=`.status.summary['bestEnergy','bestValue']`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type CircuitDataset struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says what to compute.
	Spec CircuitDatasetSpec `json:"spec"`
	// Status says how far the work has come.
	// +kubebuilder:default={observedGeneration:-1}
	Status Status `json:"status,omitzero"`
}

// CircuitDatasetList is a list of CircuitDataset resources.
//
// +kubebuilder:object:root=true
type CircuitDatasetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []CircuitDataset `json:"items"`
}

// Execution implements Resource.
func (r *CircuitDataset) Execution() *Execution { return &r.Spec.Execution }

// State implements Resource.
func (r *CircuitDataset) State() *Status { return &r.Status }

// References implements Resource.
func (r *CircuitDataset) References() []Reference { return nil }

// ConfigMapKeys implements Resource.
func (r *CircuitDataset) ConfigMapKeys() (keys []ConfigMapKeyRef) {
	if h := r.Spec.Hamiltonian; h != nil && h.ConfigMapKeyRef != nil {
		keys = append(keys, *h.ConfigMapKeyRef)
	}
	if s := r.Spec.Source; s != nil && s.ConfigMapKeyRef != nil {
		keys = append(keys, *s.ConfigMapKeyRef)
	}
	if d := r.Spec.Device; d != nil && d.ConfigMapKeyRef != nil {
		keys = append(keys, *d.ConfigMapKeyRef)
	}
	if s := r.Spec.State; s != nil && s.ConfigMapKeyRef != nil {
		keys = append(keys, *s.ConfigMapKeyRef)
	}
	return keys
}

// CircuitDatasetSpec is a problem and the circuits to label for it.
//
// +kubebuilder:validation:XValidation:rule="[has(self.hamiltonian), has(self.state), has(self.expressibility), has(self.source) && has(self.source.property)].exists_one(given, given)",message="give a hamiltonian, a state or expressibility to label circuits with, or a source.property that already labels them, but only one"
// +kubebuilder:validation:XValidation:rule="has(self.hamiltonian) || !has(self.device)",message="a device needs a hamiltonian, whose energy its noise acts on"
// +kubebuilder:validation:XValidation:rule="!has(self.device) || !has(self.circuits.coupling)",message="a device's edges are the coupling map, so it cannot go with circuits.coupling"
// +kubebuilder:validation:XValidation:rule="!has(self.source) || !has(self.window)",message="a window selects random circuits, so it cannot go with a source"
// +kubebuilder:validation:XValidation:rule="has(self.hamiltonian) || self.circuits.meanField == 'None'",message="circuits.meanField needs a hamiltonian"
type CircuitDatasetSpec struct {
	DatasetSettings `json:",inline"`
	// Execution says how the work runs on a cluster. It never changes the result.
	// +kubebuilder:default={}
	Execution Execution `json:"execution,omitzero"`
}

// DatasetSettings is all that decides a dataset's rows.
type DatasetSettings struct {
	// Hamiltonian is the operator whose energy labels the circuits.
	Hamiltonian *Hamiltonian `json:"hamiltonian,omitempty"`
	// Device makes that the energy under a device's noise, on up to 10 qubits.
	Device *Device `json:"device,omitempty"`
	// State labels the circuits with their infidelity to a state, in place of an energy.
	State *State `json:"state,omitempty"`
	// Expressibility labels the circuits with the divergence of their states from random ones, in place of an energy.
	Expressibility *Expressibility `json:"expressibility,omitempty"`
	// Circuits says which circuits are allowed, here and in all that uses this dataset.
	// +kubebuilder:default={}
	Circuits Circuits `json:"circuits,omitzero"`
	// Source gives circuits of your own, in place of random ones.
	Source *Source `json:"source,omitempty"`
	// Size is the number of random circuits. A source gives all of its own.
	// +kubebuilder:default=10000
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000000
	Size *int64 `json:"size,omitempty"`
	// Seed decides the random circuits and their starting angles.
	// +kubebuilder:default=1
	Seed *Seed `json:"seed,omitempty"`
	// Window keeps only circuits whose energy lies within it. By default all are kept.
	Window *Window `json:"window,omitempty"`
	// VQE says how labels are computed, here and in all that uses this dataset.
	// +kubebuilder:default={}
	VQE VQE `json:"vqe,omitzero"`
}

// Seed starts a random stream.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=9007199254740991
type Seed int64

// Source is a file of circuits: QCIRC lines, one OpenQASM program, or a CSV or
// Parquet table with QCIRC text in a column named circuit.
//
// +kubebuilder:validation:XValidation:rule="[has(self.text), has(self.configMapKeyRef), has(self.digest)].exists_one(given, given)",message="give exactly one of text, configMapKeyRef and digest"
type Source struct {
	// Text is the file's content.
	// +kubebuilder:validation:MaxLength=1048576
	Text string `json:"text,omitempty"`
	// ConfigMapKeyRef takes that text from a ConfigMap.
	ConfigMapKeyRef *ConfigMapKeyRef `json:"configMapKeyRef,omitempty"`
	// Digest takes the file from the store, where `qdd push` put it.
	Digest Digest `json:"digest,omitempty"`
	// Property names the table's column that already labels the circuits. Nothing is then simulated, and what is dreamed from them has only predictions.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Property string `json:"property,omitempty"`
}

// Window is a range of energies for a targeted dataset.
//
// +kubebuilder:validation:XValidation:rule="has(self.min) || has(self.max)",message="give min, max or both"
// +kubebuilder:validation:XValidation:rule="!has(self.min) || !has(self.max) || double(self.min) < double(self.max)",message="min must be below max"
type Window struct {
	// Min is the lowest energy kept.
	Min *float64 `json:"min,omitempty"`
	// Max is the highest energy kept.
	Max *float64 `json:"max,omitempty"`
	// MaxAttempts is the most circuits labelled in search of any one row. Past it the dataset fails.
	// +kubebuilder:default=10000
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100000000
	MaxAttempts int32 `json:"maxAttempts,omitempty"`
}

// VQE says how a circuit's angles are optimised.
type VQE struct {
	// Restarts is the number of further runs from random angles. The lowest energy is the label.
	// +kubebuilder:default=7
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	Restarts *int32 `json:"restarts,omitempty"`
	// Tolerance is the gradient at which a run has converged.
	// +kubebuilder:default=0.00001
	// +kubebuilder:validation:Minimum=0.000000000001
	// +kubebuilder:validation:Maximum=1
	Tolerance float64 `json:"tolerance,omitempty"`
	// MaxIterations caps the steps of a run. By default the cap grows with the number of angles.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	MaxIterations int32 `json:"maxIterations,omitempty"`
}
