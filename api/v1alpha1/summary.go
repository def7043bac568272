package v1alpha1

// The values of Summary.Quantity.
const (
	QuantityNoisyEnergy = "noisy energy"
	QuantityInfidelity  = "infidelity"
	QuantityDivergence  = "divergence"
)

// Summary holds a resource's headline figures. Those that do not apply to its
// kind, or are not known yet, are left out.
type Summary struct {
	// Labels counts the circuits labelled.
	Labels int64 `json:"labels,omitempty"`
	// Quantity names what is minimised, unless that is a noiseless energy.
	Quantity string `json:"quantity,omitempty"`
	// BestEnergy is the lowest VQE energy found.
	BestEnergy *float64 `json:"bestEnergy,omitempty"`
	// BestValue stands in its place where the quantity is no energy.
	BestValue *float64 `json:"bestValue,omitempty"`
	// NoiselessEnergy is the best circuit's energy on a perfect device, where BestEnergy is noisy.
	NoiselessEnergy *float64 `json:"noiselessEnergy,omitempty"`
	// BestCNOTs is the cost in CNOTs of the circuit with that energy.
	BestCNOTs *int32 `json:"bestCNOTs,omitempty"`
	// BestCircuit is that circuit as QCIRC text. A status leaves out a long one.
	BestCircuit string `json:"bestCircuit,omitempty"`
	// MeanFieldEnergy is the energy of the best product state.
	MeanFieldEnergy *float64 `json:"meanFieldEnergy,omitempty"`
	// GroundEnergy is the exact ground energy, where it can be computed.
	GroundEnergy *float64 `json:"groundEnergy,omitempty"`
	// TestError is a model's root-mean-square error on the held-out circuits.
	TestError *float64 `json:"testError,omitempty"`
}
