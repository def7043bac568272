package v1alpha1

// Hamiltonian is the operator whose ground state is wanted.
//
// +kubebuilder:validation:XValidation:rule="[has(self.tfim), has(self.heisenberg), has(self.pauliSum), has(self.configMapKeyRef), has(self.digest)].exists_one(given, given)",message="give exactly one of tfim, heisenberg, pauliSum, configMapKeyRef and digest"
// +kubebuilder:validation:XValidation:rule="!has(self.digest) || has(self.qubits)",message="a digest needs qubits beside it, since pods are sized before the store is read"
// +kubebuilder:validation:XValidation:rule="!has(self.qubits) || !(has(self.tfim) || has(self.heisenberg))",message="give qubits inside tfim or heisenberg, not beside it"
type Hamiltonian struct {
	// TFIM is the transverse-field Ising model, −coupling·ΣZZ − field·ΣX.
	TFIM *TFIM `json:"tfim,omitempty"`
	// Heisenberg is the XXZ model, coupling·Σ(XX + YY + anisotropy·ZZ) + field·ΣZ.
	Heisenberg *Heisenberg `json:"heisenberg,omitempty"`
	// PauliSum is the operator as text, as OpenFermion, Qiskit, PennyLane or Tequila print it.
	// +kubebuilder:validation:MaxLength=1048576
	PauliSum string `json:"pauliSum,omitempty"`
	// ConfigMapKeyRef takes that text from a ConfigMap.
	ConfigMapKeyRef *ConfigMapKeyRef `json:"configMapKeyRef,omitempty"`
	// Digest takes that text from the store, where `qdd push` put it.
	Digest Digest `json:"digest,omitempty"`
	// Qubits is the number of qubits of an operator given as text. By default it is as many as the text names.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	Qubits int32 `json:"qubits,omitempty"`
	// QubitOrder says which end of a dense label such as XIZ is qubit 0. Qiskit's own syntax needs none.
	// +kubebuilder:validation:Enum=Qubit0First;Qubit0Last
	QubitOrder string `json:"qubitOrder,omitempty"`
	// Electrons is a molecule's electron count. By default it is that of the lowest state, if that is even.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=64
	Electrons *int32 `json:"electrons,omitempty"`
	// Spin is a molecule's spin-up electrons less its spin-down ones, as in PySCF. By default it is 0, or 1 for an odd count.
	// +kubebuilder:validation:Minimum=-32
	// +kubebuilder:validation:Maximum=32
	Spin *int32 `json:"spin,omitempty"`
}

// Lattice arranges spins on a chain, a ring or a grid.
//
// +kubebuilder:validation:XValidation:rule="!has(self.rows) || self.rows < 1 || self.qubits % self.rows == 0",message="rows must divide qubits"
type Lattice struct {
	// Qubits is the number of spins.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	Qubits int32 `json:"qubits"`
	// Rows above 1 makes a grid, numbered row by row.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	Rows int32 `json:"rows,omitempty"`
	// Periodic joins the ends, which makes a ring of a chain and a torus of a grid.
	Periodic bool `json:"periodic,omitempty"`
}

// TFIM is the transverse-field Ising model.
type TFIM struct {
	Lattice `json:",inline"`
	// Coupling is the strength of ZZ between neighbours.
	// +kubebuilder:default=1
	Coupling *Strength `json:"coupling,omitempty"`
	// Field is the strength of X on each spin.
	// +kubebuilder:default=1
	Field *Strength `json:"field,omitempty"`
}

// Heisenberg is the XXZ model in a field along Z.
type Heisenberg struct {
	Lattice `json:",inline"`
	// Coupling is the strength of the exchange between neighbours. Positive is antiferromagnetic.
	// +kubebuilder:default=1
	Coupling *Strength `json:"coupling,omitempty"`
	// Anisotropy is the weight of ZZ against XX and YY.
	// +kubebuilder:default=1
	Anisotropy *Strength `json:"anisotropy,omitempty"`
	// Field is the strength of Z on each spin.
	// +kubebuilder:default=0
	Field *Strength `json:"field,omitempty"`
}

// Strength is a coefficient of a built-in model.
//
// +kubebuilder:validation:Minimum=-1000000
// +kubebuilder:validation:Maximum=1000000
type Strength float64
