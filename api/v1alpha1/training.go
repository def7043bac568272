package v1alpha1

// Training holds a model's settings. Each that is left out is inherited, from a
// HyperSearch's winner or else from the defaults, so the schema fills in none.
type Training struct {
	// Layers lists the widths of the hidden layers.
	Layers Layers `json:"layers,omitempty"`
	// Epochs is the number of passes over the training set.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100000
	Epochs *int32 `json:"epochs,omitempty"`
	// Seed decides the first weights, the order of the batches and the noise.
	Seed *Seed `json:"seed,omitempty"`
}

// Layers lists the widths of a network's hidden layers.
//
// +kubebuilder:validation:MinItems=1
// +kubebuilder:validation:MaxItems=16
// +kubebuilder:validation:items:Minimum=1
// +kubebuilder:validation:items:Maximum=8192
type Layers []int32
