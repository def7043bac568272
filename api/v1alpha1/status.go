package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Status says how far a resource's work has come. It is the same for every kind.
type Status struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Conditions are Ready, Reconciling and Stalled.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Artifact is the key prefix of the resource's files in the store.
	Artifact string `json:"artifact,omitempty"`
	// Qubits is the size of the problem.
	Qubits int32 `json:"qubits,omitempty"`
	// Summary holds the headline figures as of the last stage.
	Summary Summary `json:"summary,omitzero"`
}
