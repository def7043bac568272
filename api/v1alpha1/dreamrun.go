package v1alpha1

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// DreamRun looks for better circuits than its dataset holds.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=qdd
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Progress,type=string,JSONPath=`.status.progress.text`
// +kubebuilder:printcolumn:name=Best,type=number,JSONPath=`.status.summary['bestEnergy','bestValue']`
// +kubebuilder:printcolumn:name=CNOTs,type=integer,JSONPath=`.status.summary.bestCNOTs`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type DreamRun struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says what to compute.
	Spec DreamRunSpec `json:"spec"`
	// Status says how far the work has come.
	// +kubebuilder:default={observedGeneration:-1}
	Status Status `json:"status,omitzero"`
}

// DreamRunList is a list of DreamRun resources.
//
// +kubebuilder:object:root=true
type DreamRunList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []DreamRun `json:"items"`
}

// Execution implements Resource.
func (r *DreamRun) Execution() *Execution { return &r.Spec.Execution }

// State implements Resource.
func (r *DreamRun) State() *Status { return &r.Status }

// References implements Resource.
func (r *DreamRun) References() []Reference {
	var model []Reference
	if ref := r.Spec.ModelRef; ref != nil {
		model = ref.references(ref.Kind, "spec.modelRef")
	}
	return slices.Concat(model,
		r.Spec.DatasetRef.references(KindCircuitDataset, "spec.datasetRef"),
		r.Spec.Start.DatasetRef.references(KindCircuitDataset, "spec.start.datasetRef"))
}

// ConfigMapKeys implements Resource.
func (r *DreamRun) ConfigMapKeys() []ConfigMapKeyRef { return r.Spec.Sweep.configMapKeys() }

// DreamRunSpec is a model or a dataset, and how to search from it.
//
// +kubebuilder:validation:XValidation:rule="has(self.modelRef) != has(self.datasetRef)",message="give exactly one of modelRef and datasetRef"
// +kubebuilder:validation:XValidation:rule="self.strategy != 'Paper' || has(self.modelRef)",message="the strategy Paper needs a modelRef"
type DreamRunSpec struct {
	// ModelRef names the EnergyModel or HyperSearch whose model guides the dreams.
	ModelRef *ModelRef `json:"modelRef,omitempty"`
	// DatasetRef names a CircuitDataset in its place, for a strategy that trains its own model or needs none.
	DatasetRef *NameRef `json:"datasetRef,omitempty"`
	// Strategy is Paper for the paper's dreaming, or Guided for the search with active learning, of which Evolution and Random are the controls.
	// +kubebuilder:default=Guided
	// +kubebuilder:validation:Enum=Paper;Guided;Evolution;Random
	Strategy string `json:"strategy,omitempty"`
	// Start says which circuits the run begins with.
	Start Start `json:"start,omitzero"`
	// Sweep searches under each of a list of Hamiltonians, such as one molecule at several bond lengths.
	Sweep *Sweep `json:"sweep,omitempty"`
	// Seed decides every random choice of the run.
	// +kubebuilder:default=1
	Seed *Seed `json:"seed,omitempty"`

	PaperSettings  `json:",inline"`
	SearchSettings `json:",inline"`

	// Execution says how the work runs on a cluster. It never changes the result.
	// +kubebuilder:default={}
	Execution Execution `json:"execution,omitzero"`
}

// The values of DreamRunSpec.Strategy.
const (
	StrategyPaper     = "Paper"
	StrategyGuided    = "Guided"
	StrategyEvolution = "Evolution"
	StrategyRandom    = "Random"
)

// ModelRef names a resource that holds a model.
type ModelRef struct {
	// Kind is EnergyModel, or HyperSearch for a search's winning model.
	// +kubebuilder:default=EnergyModel
	// +kubebuilder:validation:Enum=EnergyModel;HyperSearch
	Kind    string `json:"kind,omitempty"`
	NameRef `json:",inline"`
}

// Start says which circuits a DreamRun begins with.
//
// +kubebuilder:validation:XValidation:rule="[has(self.from), has(self.circuits), has(self.datasetRef)].filter(given, given).size() <= 1",message="give at most one of from, circuits and datasetRef"
type Start struct {
	// From is Dataset or Random for the strategy Paper, which defaults to Dataset. The other strategies also take BasisState and MeanField.
	// +kubebuilder:validation:Enum=Dataset;Random;BasisState;MeanField
	From string `json:"from,omitempty"`
	// Circuits gives circuits of your own, as QCIRC lines or an OpenQASM program. The dataset's prefix is put before each.
	// +kubebuilder:validation:MaxLength=524288
	Circuits string `json:"circuits,omitempty"`
	// DatasetRef samples another dataset than the model's, so that two models can dream the same circuits.
	DatasetRef *NameRef `json:"datasetRef,omitempty"`
}

// The values of Start.From.
const (
	FromDataset    = "Dataset"
	FromRandom     = "Random"
	FromBasisState = "BasisState"
	FromMeanField  = "MeanField"
)
