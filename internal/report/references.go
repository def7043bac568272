package report

import (
	"fmt"

	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/task"
)

// referenceRules marks the reference energies that are known.
func referenceRules(r task.References) (rules []chart.Rule) {
	if hasExact(r) {
		rules = append(rules, chart.Rule{Label: "exact", At: *r.GroundEnergy})
	}
	if r.MeanFieldEnergy != nil {
		rules = append(rules, chart.Rule{Label: "mean field", At: *r.MeanFieldEnergy})
	}
	return rules
}

// aboveExact is a note on an energy, and empty where the exact one is unknown.
func aboveExact(r task.References, e float64) string {
	if !hasExact(r) {
		return ""
	}
	return short(e-*r.GroundEnergy) + " from exact"
}

func (s *section) referenceFacts(r task.References) {
	if r.MeanFieldEnergy != nil {
		s.fact("Mean-field energy", energy(*r.MeanFieldEnergy), aboveExact(r, *r.MeanFieldEnergy))
	}
	if hasExact(r) {
		s.fact("Exact energy", energy(*r.GroundEnergy), "")
	}
	s.deviceFact(r)
}

func (s subject) design(title string, d task.Design) {
	s.add(card{
		Title: title, Caption: fmt.Sprintf("Energy %s; %s.", energy(d.Energy), measures(d.Circuit)),
		Wide: true, Diagram: new(newDiagram(d.Circuit, s.qubits, nil)),
	})
}

func measures(c qcirc.Circuit) string {
	size := c.Size()
	return fmt.Sprintf("%s, %s, depth %d", several(size.CNOTs, "CNOT"), several(size.Gates, "gate"), size.Depth)
}
