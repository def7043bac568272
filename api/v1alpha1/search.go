package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// SearchSettings are the settings of the strategies Guided, Evolution and Random.
type SearchSettings struct {
	// Budget says when a search stops. A larger one continues the same search.
	Budget Budget `json:"budget,omitzero"`
}

// Budget stops a search at the first of its limits.
type Budget struct {
	// Labels is the most circuits to label, the dataset's included.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000000000
	Labels int64 `json:"labels,omitempty"`
	// Time is the longest to search, such as 90s or 2h.
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:XValidation:rule="duration(self) > duration('0s')",message="give a positive time such as 90s or 2h"
	Time *metav1.Duration `json:"time,omitempty"`
	// TargetError is the distance from the exact ground energy that is close enough.
	// +kubebuilder:validation:Minimum=0
	TargetError *float64 `json:"targetError,omitempty"`
}
