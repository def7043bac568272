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
	// Training holds the settings that the first round starts from. The default rounds leave those given here alone.
	Training Training `json:"training,omitzero"`
	// Rounds each start from the winner of the one before. By default they are the paper's four: layers, learning rate, noise, and loss with weight decay.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	Rounds []Round `json:"rounds,omitempty"`
	// Dreaming says how a trial dreams in a round that is judged by Dreaming. Its dreams default to 32.
	Dreaming PaperSettings `json:"dreaming,omitzero"`
	// Execution says how the work runs on a cluster. It never changes the result.
	// +kubebuilder:default={}
	Execution Execution `json:"execution,omitzero"`
}

// Round trains a model for every combination of the values that it lists.
type Round struct {
	// Judge is TestLoss for the lowest mean squared error on the held-out circuits, whatever a trial's own loss, or Dreaming for the lowest mean VQE energy that its dreams reach.
	// +kubebuilder:default=TestLoss
	// +kubebuilder:validation:Enum=TestLoss;Dreaming
	Judge string `json:"judge,omitempty"`
	// Layers lists networks, each by the widths of its hidden layers.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Layers []Layers `json:"layers,omitempty"`
	// LearningRate lists learning rates.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	LearningRate []LearningRate `json:"learningRate,omitempty"`
	// Loss lists losses.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Loss []Loss `json:"loss,omitempty"`
	// WeightDecay lists weight decays.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	WeightDecay []WeightDecay `json:"weightDecay,omitempty"`
	// NoiseLower lists lower bounds of the noise.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	NoiseLower []NoiseBound `json:"noiseLower,omitempty"`
	// NoiseUpper lists upper bounds of the noise.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	NoiseUpper []NoiseBound `json:"noiseUpper,omitempty"`
	// NoiseUncapped lists whether noisy inputs may exceed 1.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	NoiseUncapped []bool `json:"noiseUncapped,omitempty"`
	// AngleBins lists numbers of angle bins.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	AngleBins []AngleBins `json:"angleBins,omitempty"`
	// Epochs lists numbers of epochs.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Epochs []Epochs `json:"epochs,omitempty"`
	// BatchSize lists batch sizes.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	BatchSize []BatchSize `json:"batchSize,omitempty"`
	// Seed lists seeds.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Seed []Seed `json:"seed,omitempty"`
}

// The values of Round.Judge.
const (
	JudgeTestLoss = "TestLoss"
	JudgeDreaming = "Dreaming"
)
