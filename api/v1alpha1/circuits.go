package v1alpha1

import "encoding/json"

// Circuits says which circuits are allowed. It holds for every circuit that is
// generated, dreamed or reported from the dataset, any prefix included.
//
// +kubebuilder:validation:XValidation:rule="!has(self.prefix) || self.meanField == 'None'",message="give a prefix or a meanField, not both"
type Circuits struct {
	// Gates is the gate set. By default it is the paper's (X, Y, Z, H, CNOT, RX, RY, RZ, CRX, CRY, CRZ), or the gates that the source's circuits use.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	Gates []GateName `json:"gates,omitempty"`
	// Depth is the range of the number of random layers.
	// +kubebuilder:default={min:4,max:8}
	Depth Range `json:"depth,omitzero"`
	// MeanField opens every circuit with the best product state, its angles optimised with the rest (Relaxed) or frozen (Fixed).
	// +kubebuilder:default=None
	// +kubebuilder:validation:Enum=None;Relaxed;Fixed
	MeanField string `json:"meanField,omitempty"`
	// Prefix opens every circuit, as QCIRC or OpenQASM text. Its numeric angles are frozen, and its free parameters are optimised.
	// +kubebuilder:validation:MaxLength=131072
	Prefix string `json:"prefix,omitempty"`
	// Coupling says which pairs of qubits a gate may join. By default any pair.
	Coupling *Coupling `json:"coupling,omitempty"`
	// MaxGates caps the number of gates.
	MaxGates *Count `json:"maxGates,omitempty"`
	// MaxCNOTs caps the cost in CNOTs.
	MaxCNOTs *Count `json:"maxCNOTs,omitempty"`
	// MaxDepth caps the depth, with each gate one layer on its qubits.
	MaxDepth *Count `json:"maxDepth,omitempty"`
	// MaxParameters caps the number of angles that are optimised.
	MaxParameters *Count `json:"maxParameters,omitempty"`
}

// The values of Circuits.MeanField.
const (
	MeanFieldNone    = "None"
	MeanFieldRelaxed = "Relaxed"
	MeanFieldFixed   = "Fixed"
)

// Count is a cap on some measure of a circuit.
//
// +kubebuilder:validation:Minimum=0
// +kubebuilder:validation:Maximum=100000
type Count int32

// Range is a range of layer counts, both ends included.
//
// +kubebuilder:validation:XValidation:rule="self.min <= self.max",message="min must not be above max"
type Range struct {
	// Min is the fewest layers.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=200
	Min int32 `json:"min"`
	// Max is the most layers.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=200
	Max int32 `json:"max"`
}

// Coupling is a coupling map. Gates may act in either direction along an edge.
//
// +kubebuilder:validation:XValidation:rule="has(self.shape) != has(self.edges)",message="give exactly one of shape and edges"
// +kubebuilder:validation:XValidation:rule="has(self.rows) == (has(self.shape) && self.shape == 'Grid')",message="give rows with the shape Grid, and only then"
type Coupling struct {
	// Shape joins the qubits in their order.
	// +kubebuilder:validation:Enum=Line;Ring;Grid
	Shape string `json:"shape,omitempty"`
	// Rows is the number of rows of a Grid, which is numbered row by row.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	Rows int32 `json:"rows,omitempty"`
	// Edges lists the joined pairs, such as [[0, 1], [1, 2]].
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=4096
	// +listType=atomic
	Edges []Edge `json:"edges,omitempty"`
}

// The values of Coupling.Shape.
const (
	ShapeLine = "Line"
	ShapeRing = "Ring"
	ShapeGrid = "Grid"
)

// Edge is a pair of qubits.
//
// +kubebuilder:validation:MinItems=2
// +kubebuilder:validation:MaxItems=2
// +kubebuilder:validation:items:Minimum=0
// +kubebuilder:validation:items:Maximum=63
type Edge []int32

// GateName is a gate's name, in any letter case. The schema gives it no type,
// because YAML reads a bare Y as true.
//
// +kubebuilder:validation:Type=""
// +kubebuilder:pruning:PreserveUnknownFields
type GateName string

// UnmarshalJSON reads true as Y. It accepts any other value as a name, to be
// refused later: an error here would stop the operator listing the resources.
func (g *GateName) UnmarshalJSON(data []byte) error {
	if string(data) == "true" {
		*g = "Y"
	} else if json.Unmarshal(data, (*string)(g)) != nil {
		*g = GateName(data)
	}
	return nil
}
