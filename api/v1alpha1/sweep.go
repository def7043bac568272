package v1alpha1

// Sweep searches under each of a list of Hamiltonians in place of the dataset's.
// The dataset still gives the constraints.
type Sweep struct {
	// Points lists the Hamiltonians, which all have the dataset's number of qubits. Each is a shard.
	// +kubebuilder:validation:MinItems=2
	// +kubebuilder:validation:MaxItems=200
	// +listType=atomic
	Points []SweepPoint `json:"points"`
	// SharedStructure asks for one circuit whose angles alone differ from point to point.
	SharedStructure bool `json:"sharedStructure,omitempty"`
}

// SweepPoint is one Hamiltonian of a sweep.
type SweepPoint struct {
	// At is the point's coordinate, such as a bond length. It decides which points are neighbours.
	At float64 `json:"at"`
	// Hamiltonian is the operator at this point.
	Hamiltonian Hamiltonian `json:"hamiltonian"`
}

func (s *Sweep) configMapKeys() (keys []ConfigMapKeyRef) {
	if s == nil {
		return nil
	}
	for _, point := range s.Points {
		if ref := point.Hamiltonian.ConfigMapKeyRef; ref != nil {
			keys = append(keys, *ref)
		}
	}
	return keys
}
