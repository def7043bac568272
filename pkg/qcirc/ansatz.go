package qcirc

import (
	"fmt"
	"slices"
)

// Ansatz is a circuit whose angles may depend on free parameters.
type Ansatz struct {
	// Circuit has every free parameter at zero.
	Circuit Circuit
	// Names has an entry for each free parameter, empty where it was given as nop.
	Names []string
	// Uses says where the free parameters appear, in the order of the gates.
	Uses []Use
}

// Use adds Scale times one free parameter to one gate's angle.
type Use struct {
	Gate, Parameter int
	Scale           float64
}

// Bind returns the circuit with a value for each free parameter.
func (a Ansatz) Bind(values []float64) Circuit {
	c := slices.Clone(a.Circuit)
	for _, use := range a.Uses {
		c[use.Gate].Angle += use.Scale * values[use.Parameter]
	}
	return c
}

// CheckUntied refuses an ansatz in which one parameter moves several rotations,
// for the callers that optimise each rotation on its own.
func (a Ansatz) CheckUntied() error {
	used := make([]bool, len(a.Names))
	for _, use := range a.Uses {
		if used[use.Parameter] {
			return fmt.Errorf("the parameter %.40q moves several rotations, but here each is optimised on its own: give each a name of its own, or a number", a.Names[use.Parameter])
		}
		used[use.Parameter] = true
	}
	return nil
}
