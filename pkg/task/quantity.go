package task

import (
	"context"
	"fmt"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/store"
)

// Quantity names what a problem minimises. It is empty for a property that the
// user labelled.
//
// This package's types call that number Energy, whatever it is. Files never do
// unless it is one: their keys and columns have the Quantity's Noun in that place.
type Quantity string

// The quantities.
const (
	Energy      Quantity = "energy"
	NoisyEnergy Quantity = v1alpha1.QuantityNoisyEnergy
	Infidelity  Quantity = v1alpha1.QuantityInfidelity
	Divergence  Quantity = v1alpha1.QuantityDivergence
)

// IsEnergy reports whether the quantity is in a Hamiltonian's units. The others
// are zero at best.
func (q Quantity) IsEnergy() bool { return q != Infidelity && q != Divergence }

// Noun returns the one word for the quantity in keys and columns.
func (q Quantity) Noun() string {
	if q.IsEnergy() {
		return string(Energy)
	}
	return string(q)
}

// Text returns a value with the digits that matter.
func (q Quantity) Text(value float64) string {
	if q.IsEnergy() {
		return fmt.Sprintf("%.8f", value)
	}
	return fmt.Sprintf("%.4g", value)
}

func (q Quantity) worded(a store.Artifact) store.Artifact { return a.Calling(string(Energy), q.Noun()) }

// OpenResult returns the quantity of a finished artifact, and the artifact in the
// form whose result and tables decode into this package's types.
func OpenResult(ctx context.Context, a store.Artifact) (store.Artifact, Quantity, error) {
	var h Header
	err := a.ReadJSON(ctx, store.ResultFile, &h)
	return h.Quantity.worded(a), h.Quantity, err
}

// ReadResult decodes the result of a finished artifact into this package's types.
func ReadResult(ctx context.Context, a store.Artifact, result any) error {
	a, _, err := OpenResult(ctx, a)
	if err != nil {
		return err
	}
	return a.ReadJSON(ctx, store.ResultFile, result)
}

// reword moves the figures of a summary to the fields that are right for the quantity.
func (q Quantity) reword(s v1alpha1.Summary) v1alpha1.Summary {
	if q != Energy {
		s.Quantity = string(q)
	}
	if !q.IsEnergy() {
		s.BestValue, s.BestEnergy, s.GroundEnergy = s.BestEnergy, nil, nil
	}
	return s
}
