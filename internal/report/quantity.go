package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"strings"

	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/task"
)

// objective is what a section's artifact minimises. Sections are written in terms
// of energy, and then reworded.
type objective struct {
	quantity task.Quantity
	// target tells devices apart, and states.
	target string
}

// objectiveOf takes the target from a dataset's plan, or else from the inputs.
func objectiveOf(quantity task.Quantity, p *plan.Plan, inputs []*section) objective {
	o := objective{quantity: quantity}
	if d := p.Dataset; d != nil {
		target, _ := json.Marshal([]any{d.Device, d.State}) // The plan came from JSON.
		o.target = string(target)
	}
	for _, input := range inputs {
		o.target = cmp.Or(o.target, input.objective.target)
	}
	return o
}

// hasExact is false where the lowest value is unknown, or is just zero.
func hasExact(r task.References) bool { return r.GroundEnergy != nil && r.MeanFieldEnergy != nil }

func capital(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// wording returns what takes a section's words to those of its quantity.
func (o objective) wording() *strings.Replacer {
	noun := string(o.quantity)
	switch {
	case o.quantity == task.NoisyEnergy:
		return strings.NewReplacer("VQE energy", "VQE energy under noise", "Best energy", "Best "+noun, "Lowest energy", "Lowest "+noun)
	case o.quantity.IsEnergy():
		return strings.NewReplacer()
	}
	plural := strings.Replace(noun+"s", "ys", "ies", 1)
	return strings.NewReplacer(errorAxis.Label, noun, "VQE energy", noun, "energy", noun, "Energy", capital(noun), "Energies", capital(plural))
}

// reword leaves alone the names that users gave: the section's own, those in
// legends, and those that open the rows of a comparison.
func (s *section) reword() {
	wording := s.objective.wording()
	each := func(texts ...*string) {
		for _, text := range texts {
			*text = wording.Replace(*text)
		}
	}
	each(&s.Lead)
	for i := range s.Facts {
		each(&s.Facts[i].Label)
	}
	for i := range s.Cards {
		c := &s.Cards[i]
		each(&c.Title, &c.Caption)
		if c.Chart != nil {
			c.Chart.SVG = template.HTML(wording.Replace(string(c.Chart.SVG)))
		}
		for j := 0; c.Player != nil && j < len(c.Player.Frames); j++ {
			each(&c.Player.Frames[j].Caption)
		}
		if c.Table == nil {
			continue
		}
		for j := range c.Table.Head {
			each(&c.Table.Head[j])
		}
		for j := 0; s.Prefix != "" && j < len(c.Table.Rows); j++ {
			each(&c.Table.Rows[j].Cells[0])
		}
	}
}

// secondFact gives a design's second figure, if it has one.
func (s *section) secondFact(d task.Design) {
	if d.NoiselessEnergy != nil {
		s.fact("Its noiseless energy", energy(*d.NoiselessEnergy), "noise adds "+short(d.Energy-*d.NoiselessEnergy))
	}
	if d.Resampled != nil {
		s.fact("Resampled", energy(*d.Resampled), "on angles that did not choose it")
	}
}

func (s *section) deviceFact(r task.References) {
	if d := r.Device; d != nil {
		s.fact("Device qubits", strings.Trim(fmt.Sprint(d.Physical), "[]"), fmt.Sprintf("of %d; the mean field and the exact energy are without their noise", d.Width))
	}
}
