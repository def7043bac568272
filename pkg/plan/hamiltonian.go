package plan

import (
	"errors"
	"fmt"
	"math"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/pauli"
)

// MaxHamiltonianBytes is the size of the longest text of a Hamiltonian.
const MaxHamiltonianBytes = 64 << 20

// HamiltonianField is the path of the Hamiltonian in a CircuitDataset.
const HamiltonianField = "spec.hamiltonian"

// Hamiltonian is an operator by its content, whichever way it was given.
type Hamiltonian struct {
	// Terms is the operator in one fixed form of text, unless it has a Digest.
	Terms      string          `json:"terms,omitempty"`
	Digest     v1alpha1.Digest `json:"digest,omitempty"`
	QubitOrder string          `json:"qubitOrder,omitempty"`
	Qubits     int             `json:"qubits"`
	Electrons  *int32          `json:"electrons,omitempty"`
	Spin       *int32          `json:"spin,omitempty"`
}

func newHamiltonian(spec *v1alpha1.Hamiltonian, in Inputs) (*Hamiltonian, error) {
	h := &Hamiltonian{Qubits: int(spec.Qubits), Electrons: spec.Electrons, Spin: spec.Spin}
	if spec.Digest != "" {
		h.Digest, h.QubitOrder = spec.Digest, spec.QubitOrder
	} else {
		text, err := in.text(spec.PauliSum, spec.ConfigMapKeyRef, HamiltonianField)
		if err != nil {
			return nil, err
		}
		sum, err := BuildHamiltonian(spec, text)
		if err != nil {
			return nil, err
		}
		if _, err := h.Sector(sum); err != nil {
			return nil, err
		}
		h.Terms, h.Qubits = sum.String(), sum.Qubits
	}
	return h, Invalid(HamiltonianField, CheckMemory(h.Qubits, math.MaxInt64))
}

// BuildHamiltonian returns the built-in model that a spec names, or else the
// operator in the text, which the caller has fetched from where the spec says.
func BuildHamiltonian(spec *v1alpha1.Hamiltonian, text string) (sum *pauli.Sum, err error) {
	field := HamiltonianField
	switch {
	case spec.TFIM != nil:
		m := spec.TFIM
		sum = pauli.Ising(lattice(m.Lattice), float64(*m.Coupling), float64(*m.Field))
	case spec.Heisenberg != nil:
		m := spec.Heisenberg
		sum = pauli.Heisenberg(lattice(m.Lattice), float64(*m.Coupling), float64(*m.Anisotropy), float64(*m.Field))
	default:
		name := "pauliSum"
		if ref := spec.ConfigMapKeyRef; ref != nil {
			name, field = ref.Key, field+".configMapKeyRef"
		} else {
			field += ".pauliSum"
		}
		sum, err = pauli.Parse(text, pauli.Options{Name: name, Order: Order(spec.QubitOrder), Qubits: int(spec.Qubits)})
	}
	if err == nil && len(sum.Terms) == 0 {
		err = errors.New("every term is zero, so there is no energy to lower")
	}
	if errors.Is(err, pauli.ErrOrder) {
		err = fmt.Errorf("%w, with %s.qubitOrder: Qubit0First or Qubit0Last", err, HamiltonianField)
	}
	return sum, Invalid(field, err)
}

// Order returns the order of dense labels that a qubitOrder setting names.
func Order(setting string) pauli.Order {
	return map[string]pauli.Order{"Qubit0First": pauli.Qubit0First, "Qubit0Last": pauli.Qubit0Last}[setting]
}

func lattice(l v1alpha1.Lattice) pauli.Lattice {
	return pauli.Lattice{Qubits: int(l.Qubits), Rows: int(l.Rows), Periodic: l.Periodic}
}

// Parse reads the operator from its Terms, or from the text that its Digest names.
func (h *Hamiltonian) Parse(text string) (*pauli.Sum, error) {
	sum, err := pauli.Parse(text, pauli.Options{Name: "the pushed file", Order: Order(h.QubitOrder), Qubits: h.Qubits})
	return sum, Invalid(HamiltonianField+".digest", err)
}

// Sector returns where a molecule's ground state is sought, or nil for any other
// operator.
func (h *Hamiltonian) Sector(sum *pauli.Sum) (*pauli.Sector, error) {
	sector, err := ChooseSector(sum, h.Electrons, h.Spin)
	if errors.Is(err, pauli.ErrElectrons) {
		err = fmt.Errorf("%w with %s.electrons", err, HamiltonianField)
	}
	return sector, Invalid(HamiltonianField, err)
}

// ChooseSector is pauli.ChooseSector for the settings of a spec.
func ChooseSector(sum *pauli.Sum, electrons, spin *int32) (*pauli.Sector, error) {
	return pauli.ChooseSector(sum, optionalInt(electrons), optionalInt(spin))
}

func optionalInt(n *int32) *int {
	if n == nil {
		return nil
	}
	return new(int(*n))
}
