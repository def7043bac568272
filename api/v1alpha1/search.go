package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// SearchSettings are the settings of the strategies Guided, Evolution and Random.
type SearchSettings struct {
	// Budget says when a search stops. A larger one continues the same search.
	Budget Budget `json:"budget,omitzero"`
	// Islands is the number of searches that run side by side and share their best circuits, each a shard. By default there is one.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=256
	Islands int32 `json:"islands,omitempty"`
	// ExchangeRounds is the number of rounds between the islands' exchanges. By default it starts at a few seconds' work and grows.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	ExchangeRounds int32 `json:"exchangeRounds,omitempty"`
}

// Budget stops a search at the first of its limits. With none of labels, rounds and
// time, the rounds follow from the number of qubits.
type Budget struct {
	// Labels is the most circuits to label, the dataset's included.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000000000
	Labels int64 `json:"labels,omitempty"`
	// Rounds is the most rounds that each island runs. A result gives its own, so this repeats a run that the clock stopped.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000000
	Rounds *int32 `json:"rounds,omitempty"`
	// Time is the longest to search, such as 90s or 2h.
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:XValidation:rule="duration(self) > duration('0s')",message="give a positive time such as 90s or 2h"
	Time *metav1.Duration `json:"time,omitempty"`
	// TargetError is the distance from the exact ground energy that is close enough.
	// +kubebuilder:validation:Minimum=0
	TargetError *float64 `json:"targetError,omitempty"`
}
