package plan

import (
	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/qasm"
)

// StartField is the path of the starting circuits in a DreamRun.
const StartField = "spec.start"

// DreamRun is the part of a DreamRun's recipe that every strategy has.
type DreamRun struct {
	// Exactly one of the key prefixes Model and Dataset is set.
	Model   string `json:"model,omitempty"`
	Dataset string `json:"dataset,omitempty"`
	Start   Start  `json:"start,omitzero"`
	Seed    int64  `json:"seed"`
}

// Start says which circuits a DreamRun begins with. At most one field is set.
type Start struct {
	From string `json:"from,omitempty"`
	// Circuits holds bodies, which follow the dataset's prefix.
	Circuits []qcirc.Circuit `json:"circuits,omitempty"`
	// Dataset is a key prefix.
	Dataset string `json:"dataset,omitempty"`
}

func (p *Plan) addDreamRun(spec *v1alpha1.DreamRunSpec, in Inputs) error {
	run := DreamRun{
		Dataset: in.artifact(v1alpha1.KindCircuitDataset, spec.DatasetRef),
		Start:   Start{From: spec.Start.From, Dataset: in.artifact(v1alpha1.KindCircuitDataset, spec.Start.DatasetRef)},
		Seed:    int64(*spec.Seed),
	}
	if ref := spec.ModelRef; ref != nil {
		run.Model = in.artifact(ref.Kind, &ref.NameRef)
	}
	if text := spec.Start.Circuits; text != "" {
		programs, err := qasm.ReadCircuits("circuits", text)
		if err != nil {
			return Invalid(StartField+".circuits", err)
		}
		for _, program := range programs {
			run.Start.Circuits = append(run.Start.Circuits, program.Circuit)
		}
	}
	add := p.addSearch
	if spec.Strategy == v1alpha1.StrategyPaper {
		add = p.addPaper
	}
	if err := add(run, spec); err != nil || spec.Sweep == nil {
		return err
	}
	return p.addSweep(spec, in)
}
