package v1alpha1

// PaperSettings are the settings of the strategy Paper.
type PaperSettings struct {
	// Dreams is the number of circuits that the strategy Paper dreams. The default is 100, or one for each circuit in start.circuits.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100000
	Dreams int32 `json:"dreams,omitempty"`
	// TargetEnergy is what the strategy Paper drives the prediction towards. By default it is somewhat below the dataset's lowest energy.
	// +kubebuilder:validation:Minimum=-1000000000000
	// +kubebuilder:validation:Maximum=1000000000000
	TargetEnergy *float64 `json:"targetEnergy,omitempty"`
	// TargetValue takes its place for a dataset that you labelled with a property. It may be above or below the labels.
	// +kubebuilder:validation:Minimum=-1000000000000
	// +kubebuilder:validation:Maximum=1000000000000
	TargetValue *float64 `json:"targetValue,omitempty"`
	// Steps is the number of steps of descent in a dream of the strategy Paper. The default is 40.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10000
	Steps int32 `json:"steps,omitempty"`
	// StepSize is the learning rate of that descent, on inputs that run from 0 to 1. The default is 0.1.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:ExclusiveMinimum=true
	// +kubebuilder:validation:Maximum=1
	StepSize float64 `json:"stepSize,omitempty"`
	// LossAt says where the dreaming loss is taken: at the Vector, as in the paper, or at the Circuit that it decodes to, which lands nearer to a target. The default is Vector, or Circuit for a property of yours.
	// +kubebuilder:validation:Enum=Vector;Circuit
	LossAt string `json:"lossAt,omitempty"`
}

// The values of PaperSettings.LossAt.
const (
	LossAtVector  = "Vector"
	LossAtCircuit = "Circuit"
)
