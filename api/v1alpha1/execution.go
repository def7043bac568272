package v1alpha1

// Execution says how the work runs on a cluster. The CLI does not read it.
type Execution struct {
	// Parallelism is the most pods that run at once.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10000
	Parallelism int32 `json:"parallelism,omitempty"`
	// Suspend stops the pods and keeps the finished shards, until it is unset.
	Suspend bool `json:"suspend,omitempty"`
}
