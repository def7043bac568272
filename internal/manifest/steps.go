package manifest

import (
	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/plan"
)

// Step is one resource and its plan.
type Step struct {
	v1alpha1.ID
	Plan *plan.Plan
	at   place
}

// Explain puts the resource's file and line before a *plan.InputError, and leaves
// any other error alone.
func (s Step) Explain(err error) error { return s.at.explain(err) }

// Earlier returns the plan of a resource that is not among the manifests but has
// run before, or nil if there is none.
type Earlier func(v1alpha1.ID) (*plan.Plan, error)

// Steps plans every resource, and returns them in the order of the manifests,
// except that each follows those that it refers to.
func (s *Set) Steps(earlier Earlier) ([]Step, error) {
	if len(s.entries) == 0 {
		return nil, plan.Invalidf("", "the manifests hold no CircuitDataset, EnergyModel, HyperSearch or DreamRun")
	}
	p := planner{set: s, earlier: earlier, in: plan.Inputs{Artifacts: map[v1alpha1.ID]plan.Input{}, Texts: s.texts}}
	for _, e := range s.entries {
		if err := p.visit(e.id); err != nil {
			return nil, err
		}
	}
	return p.steps, nil
}

type planner struct {
	set     *Set
	earlier Earlier
	in      plan.Inputs
	steps   []Step
}

// visit plans a resource after its inputs. No kind can refer back to itself.
func (p *planner) visit(id v1alpha1.ID) error {
	if _, done := p.in.Artifacts[id]; done {
		return nil
	}
	e, ok := p.set.byID[id]
	if !ok {
		found, err := p.earlier(id)
		if found != nil {
			p.in.Artifacts[id] = found.AsInput()
		}
		return err
	}
	for _, ref := range e.resource.References() {
		if err := p.visit(ref.ID); err != nil {
			return err
		}
	}
	made, err := plan.Make(e.resource, p.in)
	if err != nil {
		return e.explain(err)
	}
	p.in.Artifacts[id] = made.AsInput()
	p.steps = append(p.steps, Step{ID: id, Plan: made, at: e.place})
	return nil
}
