package v1alpha1

// PaperSettings are the settings of the strategy Paper.
type PaperSettings struct {
	// Dreams is the number of circuits that the strategy Paper dreams.
	// +kubebuilder:default=100
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100000
	Dreams int32 `json:"dreams,omitempty"`
	// TargetEnergy is what the strategy Paper drives the prediction towards. By default it is somewhat below the dataset's lowest energy.
	TargetEnergy *float64 `json:"targetEnergy,omitempty"`
}
