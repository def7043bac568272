package plan

import (
	"strings"

	"qdd.dev/qdd/api/v1alpha1"
)

// SourceField is the path of the user's own circuits in a CircuitDataset.
const SourceField = "spec.source"

// Dataset is the recipe of a CircuitDataset.
type Dataset struct {
	// One of Hamiltonian, State and Expressibility is set, unless the Source is
	// already labelled. State has its Text in place of any ConfigMapKeyRef.
	Hamiltonian    *Hamiltonian             `json:"hamiltonian,omitempty"`
	Device         *Device                  `json:"device,omitempty"`
	State          *v1alpha1.State          `json:"state,omitempty"`
	Expressibility *v1alpha1.Expressibility `json:"expressibility,omitempty"`

	Circuits v1alpha1.Circuits `json:"circuits"`
	// Source has its Text in place of any ConfigMapKeyRef. It is nil for random
	// circuits, and Size is 0 otherwise.
	Source *v1alpha1.Source `json:"source,omitempty"`
	Size   int64            `json:"size,omitempty"`
	Seed   int64            `json:"seed"`
	Window *v1alpha1.Window `json:"window,omitempty"`
	VQE    v1alpha1.VQE     `json:"vqe"`
}

func (p *Plan) addDataset(spec v1alpha1.DatasetSettings, in Inputs) error {
	d := &Dataset{Circuits: spec.Circuits, Size: *spec.Size, Seed: int64(*spec.Seed), Window: spec.Window, VQE: spec.VQE}
	p.Dataset = d
	gates, err := gateSet(spec.Circuits.Gates)
	if err != nil {
		return err
	}
	d.Circuits.Gates = nil
	for _, k := range gates {
		d.Circuits.Gates = append(d.Circuits.Gates, v1alpha1.GateName(k.String()))
	}
	if s := spec.Source; s != nil {
		d.Source, d.Size = &v1alpha1.Source{Digest: s.Digest, Property: s.Property}, 0
		if d.Source.Text, err = in.text(s.Text, s.ConfigMapKeyRef, SourceField); err != nil {
			return err
		}
		p.addPushed(s.Digest)
	}
	if err := p.addObjective(spec, in); err != nil {
		return err
	}
	if p.Qubits = d.qubits(); p.Qubits > 0 && d.Source == nil {
		_, err = d.Space(p.Qubits, nil)
	}
	return err
}

func (p *Plan) addObjective(spec v1alpha1.DatasetSettings, in Inputs) (err error) {
	d := p.Dataset
	if spec.Expressibility != nil {
		p.Quantity, d.Expressibility = v1alpha1.QuantityDivergence, spec.Expressibility
	}
	if spec.State != nil {
		p.Quantity = v1alpha1.QuantityInfidelity
		p.addPushed(spec.State.Digest)
		d.State, err = newState(spec.State, in)
	}
	if spec.Hamiltonian != nil {
		p.addPushed(spec.Hamiltonian.Digest)
		d.Hamiltonian, err = newHamiltonian(spec.Hamiltonian, in)
	}
	if spec.Device != nil && err == nil {
		p.Quantity = v1alpha1.QuantityNoisyEnergy
		p.addPushed(spec.Device.Digest)
		d.Device, err = newDevice(spec.Device, d.Hamiltonian, in)
	}
	return err
}

// qubits returns the size of the states to simulate, or 0 if there are none.
func (d *Dataset) qubits() int {
	switch {
	case d.Hamiltonian != nil:
		return d.Hamiltonian.Qubits
	case d.State != nil:
		return int(d.State.Qubits)
	case d.Expressibility != nil:
		return int(d.Expressibility.Qubits)
	}
	return 0
}

// PushedPrefix opens the key prefix of every file that `qdd push` stored.
const PushedPrefix = "input/"

func (p *Plan) addPushed(digest v1alpha1.Digest) {
	if hash, ok := strings.CutPrefix(string(digest), "sha256:"); ok {
		p.Inputs = append(p.Inputs, PushedPrefix+hash)
	}
}
