package v1alpha1

// Training holds a model's settings. Each that is left out is inherited, from a
// HyperSearch's winner or else from the defaults, so the schema fills in none.
type Training struct {
	// Layers lists the widths of the hidden layers. The default is [128, 64, 32].
	Layers Layers `json:"layers,omitempty"`
	// LearningRate is the size of Adam's steps. The default is 0.001.
	LearningRate *LearningRate `json:"learningRate,omitempty"`
	// Loss is L1 for the absolute error or L2, the default, for the squared error.
	Loss *Loss `json:"loss,omitempty"`
	// WeightDecay above 0 turns Adam into AdamW. The default is 0, or 1 for a property of yours.
	WeightDecay *WeightDecay `json:"weightDecay,omitempty"`
	// NoiseLower is the lower bound of the uniform noise on every input. The default is 0.
	NoiseLower *NoiseBound `json:"noiseLower,omitempty"`
	// NoiseUpper is its upper bound. The default is 0.9, or 0 for a property of yours. Less noise predicts better and dreams worse.
	NoiseUpper *NoiseBound `json:"noiseUpper,omitempty"`
	// NoiseUncapped lets a noisy input exceed 1, as in the paper's worked example. The default is false.
	NoiseUncapped *bool `json:"noiseUncapped,omitempty"`
	// AngleBins shows the model each angle as one of this many bins. The default is 0, which hides angles.
	AngleBins *AngleBins `json:"angleBins,omitempty"`
	// Epochs is the number of passes over the training set. The model of the best one is kept. The default is 30.
	Epochs *Epochs `json:"epochs,omitempty"`
	// BatchSize is the number of circuits in one step. The default is 128, or 32 for a property of yours.
	BatchSize *BatchSize `json:"batchSize,omitempty"`
	// TestPercent is the share of circuits that is held out for testing. The default is 15.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=90
	TestPercent *int32 `json:"testPercent,omitempty"`
	// Seed decides the first weights, the order of the batches and the noise. The default is 1.
	Seed *Seed `json:"seed,omitempty"`
}

// Layers lists the widths of a network's hidden layers.
//
// +kubebuilder:validation:MinItems=1
// +kubebuilder:validation:MaxItems=16
// +kubebuilder:validation:items:Minimum=1
// +kubebuilder:validation:items:Maximum=8192
type Layers []int32

// LearningRate is the size of Adam's steps.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:ExclusiveMinimum=true
// +kubebuilder:validation:Maximum=1000000000000
type LearningRate float64

// Loss is the function of a prediction's error that training minimises.
//
// +kubebuilder:validation:Enum=L1;L2
type Loss string

// WeightDecay is AdamW's decay: each step shrinks the weights by this times the learning rate.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=1000
type WeightDecay float64

// NoiseBound is a bound of the noise on an input that is 0 or 1.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=1
type NoiseBound float64

// AngleBins is the number of equal bins of a full turn.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=360
type AngleBins int32

// Epochs is a number of passes over the training set.
//
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=10000
type Epochs int32

// BatchSize is the number of circuits in one step of training.
//
// +kubebuilder:validation:Minimum=1
// +kubebuilder:validation:Maximum=16384
type BatchSize int32
