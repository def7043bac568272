package v1alpha1

// Device is a noisy processor: a Qiskit backend's properties, or its qubits and
// edges written out. Its edges are the coupling map.
//
// +kubebuilder:validation:XValidation:rule="[has(self.qubits), has(self.properties), has(self.configMapKeyRef), has(self.digest)].exists_one(given, given)",message="give exactly one of qubits, properties, configMapKeyRef and digest"
// +kubebuilder:validation:XValidation:rule="has(self.qubits) || !has(self.edges)",message="edges go with qubits: a backend's properties hold their own"
type Device struct {
	// Properties is the JSON of a Qiskit backend's properties().to_dict().
	// +kubebuilder:validation:MaxLength=1048576
	Properties string `json:"properties,omitempty"`
	// ConfigMapKeyRef takes that text from a ConfigMap.
	ConfigMapKeyRef *ConfigMapKeyRef `json:"configMapKeyRef,omitempty"`
	// Digest takes that text from the store, where `qdd push` put it.
	Digest Digest `json:"digest,omitempty"`
	// Qubits gives the noise of each qubit. What is left out is no noise.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=1024
	// +listType=atomic
	Qubits []DeviceQubit `json:"qubits,omitempty"`
	// Edges lists the two-qubit gates. Each serves both directions, unless the other is listed too.
	// +kubebuilder:validation:MaxItems=4096
	// +listType=atomic
	Edges []DeviceEdge `json:"edges,omitempty"`
	// Layout names the device's qubit for each of the problem's. By default they are chosen for low errors, or taken in order if the device has no more.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=10
	// +kubebuilder:validation:items:Minimum=0
	// +kubebuilder:validation:items:Maximum=4095
	// +listType=atomic
	Layout []int32 `json:"layout,omitempty"`
}

// DeviceQubit is the noise of one qubit.
type DeviceQubit struct {
	// T1Microseconds is the time in which |1⟩ decays to |0⟩.
	T1Microseconds Lifetime `json:"t1Microseconds,omitempty"`
	// T2Microseconds is the time in which a superposition loses its phase.
	T2Microseconds Lifetime `json:"t2Microseconds,omitempty"`
	// GateError is the average infidelity of a one-qubit gate. Turns about Z have none.
	GateError Probability `json:"gateError,omitempty"`
	// GateNanoseconds is how long such a gate takes.
	GateNanoseconds GateTime `json:"gateNanoseconds,omitempty"`
	// ReadoutError is the chance that a bit is misread.
	ReadoutError Probability `json:"readoutError,omitempty"`
}

// DeviceEdge is a two-qubit gate of a device.
type DeviceEdge struct {
	// Qubits has the control first.
	// +kubebuilder:validation:MinItems=2
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:items:Minimum=0
	// +kubebuilder:validation:items:Maximum=1023
	// +listType=atomic
	Qubits []int32 `json:"qubits"`
	// Gate is what an exported circuit uses for a CNOT here.
	// +kubebuilder:default=CNOT
	// +kubebuilder:validation:Enum=CNOT;CZ;ECR
	Gate string `json:"gate,omitempty"`
	// GateError is the gate's average infidelity. An edge whose error is 1 is never used.
	GateError Probability `json:"gateError,omitempty"`
	// GateNanoseconds is how long the gate takes.
	GateNanoseconds GateTime `json:"gateNanoseconds,omitempty"`
}

// Probability is a chance, or an infidelity.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=1
type Probability float64

// Lifetime is a time in microseconds. Its minimum catches one given in seconds.
//
// +kubebuilder:validation:Minimum=0.01
// +kubebuilder:validation:Maximum=1000000000000
type Lifetime float64

// GateTime is a time in nanoseconds.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=1000000000
type GateTime float64

// State is a state to prepare: its amplitudes, or a circuit that prepares it.
//
// +kubebuilder:validation:XValidation:rule="[has(self.text), has(self.configMapKeyRef), has(self.digest)].exists_one(given, given)",message="give exactly one of text, configMapKeyRef and digest"
// +kubebuilder:validation:XValidation:rule="!has(self.digest) || has(self.qubits)",message="a digest needs qubits beside it, since pods are sized before the store is read"
type State struct {
	// Text is the amplitudes as NumPy, Qiskit or a spreadsheet print them, or a circuit as QCIRC or OpenQASM.
	// +kubebuilder:validation:MaxLength=1048576
	Text string `json:"text,omitempty"`
	// ConfigMapKeyRef takes that text from a ConfigMap.
	ConfigMapKeyRef *ConfigMapKeyRef `json:"configMapKeyRef,omitempty"`
	// Digest takes that text from the store, where `qdd push` put it.
	Digest Digest `json:"digest,omitempty"`
	// Qubits is the number of qubits. By default it is as many as the text has.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=20
	Qubits int32 `json:"qubits,omitempty"`
	// QubitOrder says which end of a basis state's bits is qubit 0. A circuit, Qiskit's Statevector and a state that is the same in both orders need none.
	// +kubebuilder:validation:Enum=Qubit0First;Qubit0Last
	QubitOrder string `json:"qubitOrder,omitempty"`
}

// Expressibility asks for an ansatz whose states cover all states evenly.
type Expressibility struct {
	// Qubits is the number of qubits.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=16
	Qubits int32 `json:"qubits"`
}
