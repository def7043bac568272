package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"qdd.dev/qdd/api/v1alpha1"
)

// SweepField is the path of the sweep in a DreamRun.
const SweepField = "spec.sweep"

// sweepExchanges is how often the points of a sweep trade circuits within the
// default number of rounds.
const sweepExchanges = 5

// Sweep is the part of a search's recipe that makes it one search for each point.
type Sweep struct {
	// Points rise in At.
	Points          []SweepPoint `json:"points"`
	SharedStructure bool         `json:"sharedStructure,omitempty"`
}

// SweepPoint is one Hamiltonian of a sweep.
type SweepPoint struct {
	At          float64      `json:"at"`
	Hamiltonian *Hamiltonian `json:"hamiltonian"`
}

func (p *Plan) addSweep(spec *v1alpha1.DreamRunSpec, in Inputs) error {
	if p.Search == nil || p.Search.Islands > 1 {
		return Invalidf(SweepField, "a sweep runs one island at each point, with the strategy Guided, Evolution or Random")
	}
	sweep := &Sweep{SharedStructure: spec.Sweep.SharedStructure}
	for i, point := range spec.Sweep.Points {
		field := fmt.Sprintf("%s.points[%d]", SweepField, i)
		h, err := newHamiltonian(&point.Hamiltonian, in)
		if bad, ok := errors.AsType[*InputError](err); ok {
			return Invalid(field+strings.TrimPrefix(bad.Field, "spec"), bad.Err)
		}
		if h.Qubits != p.Qubits {
			return Invalidf(field+".hamiltonian", "it has %d qubits, and the dataset has %d", h.Qubits, p.Qubits)
		}
		if slices.ContainsFunc(sweep.Points, func(other SweepPoint) bool { return other.At == point.At }) {
			return Invalidf(field+".at", "two points are at %v", point.At)
		}
		sweep.Points = append(sweep.Points, SweepPoint{At: point.At, Hamiltonian: h})
		p.addPushed(h.Digest)
	}
	slices.SortFunc(sweep.Points, func(a, b SweepPoint) int { return cmp.Compare(a.At, b.At) })
	p.Search.Sweep = sweep
	p.Search.ExchangeRounds = cmp.Or(spec.ExchangeRounds, p.searchRounds()/sweepExchanges)
	return nil
}
