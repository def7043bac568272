package plan

import (
	"fmt"
	"slices"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/qasm"
)

// CircuitsField is the path of the constraints in a CircuitDataset.
const CircuitsField = "spec.circuits"

// paperGates is the default gate set.
var paperGates = []qcirc.Kind{
	qcirc.X, qcirc.Y, qcirc.Z, qcirc.H, qcirc.RX, qcirc.RY, qcirc.RZ,
	qcirc.CNOT, qcirc.CRX, qcirc.CRY, qcirc.CRZ,
}

// Space returns the circuits that a dataset allows, less any mean-field prefix,
// which takes a simulation to find. If the dataset names no gates, they are those
// used by its source, or else the paper's, along with those of its prefix.
func (d *Dataset) Space(qubits int, used []qcirc.Kind) (*qcirc.Space, error) {
	c := d.Circuits
	s := &qcirc.Space{
		Qubits:   qubits,
		MaxGates: capOf(c.MaxGates), MaxCNOTs: capOf(c.MaxCNOTs),
		MaxDepth: capOf(c.MaxDepth), MaxParameters: capOf(c.MaxParameters),
	}
	var err error
	if s.Coupling, err = coupling(c.Coupling, qubits); err != nil {
		return nil, Invalid(CircuitsField+".coupling", err)
	}
	if s.Prefix, err = prefix(c.Prefix); err != nil {
		return nil, Invalid(CircuitsField+".prefix", err)
	}
	if s.Gates, err = gateSet(c.Gates); err != nil {
		return nil, err
	}
	if len(s.Gates) == 0 {
		if len(used) == 0 {
			used = paperGates
		}
		s.Gates = slices.Clone(used)
		for _, g := range s.Prefix {
			s.Gates = append(s.Gates, g.Kind)
		}
		s.Gates = inTableOrder(s.Gates)
	}
	if c.MeanField != v1alpha1.MeanFieldNone && !s.Has(qcirc.RY) && (!s.Has(qcirc.RX) || !s.Has(qcirc.RZ)) {
		return nil, Invalidf(CircuitsField+".meanField", "the mean-field circuit needs RY, or RX and RZ, among the gates")
	}
	return s, Invalid(CircuitsField+".prefix", s.Check(s.Prefix))
}

func capOf(count *v1alpha1.Count) qcirc.Cap {
	if count == nil {
		return qcirc.Cap{}
	}
	return qcirc.AtMost(int(*count))
}

func gateSet(names []v1alpha1.GateName) ([]qcirc.Kind, error) {
	var kinds []qcirc.Kind
	for i, name := range names {
		k, err := qcirc.ParseKind(string(name))
		if err != nil {
			return nil, Invalid(fmt.Sprintf("%s.gates[%d]", CircuitsField, i), err)
		}
		kinds = append(kinds, k)
	}
	return inTableOrder(kinds), nil
}

// inTableOrder makes a set of the gates, so that how they were listed changes nothing.
func inTableOrder(kinds []qcirc.Kind) []qcirc.Kind {
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func coupling(spec *v1alpha1.Coupling, qubits int) (qcirc.Coupling, error) {
	if spec == nil {
		return nil, nil
	}
	if spec.Rows > 0 && qubits%int(spec.Rows) != 0 {
		return nil, fmt.Errorf("%d qubits do not fill a grid of %d rows", qubits, spec.Rows)
	}
	var edges [][2]int
	if spec.Shape != "" {
		edges = pauli.Lattice{Qubits: qubits, Rows: int(spec.Rows), Periodic: spec.Shape == v1alpha1.ShapeRing}.Edges()
	}
	for _, edge := range spec.Edges {
		edges = append(edges, [2]int{int(edge[0]), int(edge[1])})
	}
	return qcirc.NewCoupling(qubits, edges)
}

// prefix reads a user's prefix, with every angle frozen but its free parameters.
func prefix(text string) (qcirc.Circuit, error) {
	if text == "" {
		return nil, nil
	}
	programs, err := qasm.ReadCircuits("prefix", text)
	if err != nil {
		return nil, err
	}
	if len(programs) != 1 {
		return nil, fmt.Errorf("want one circuit, found %d", len(programs))
	}
	a := programs[0].Ansatz
	if err := a.CheckUntied(); err != nil {
		return nil, err
	}
	for i, g := range a.Circuit {
		a.Circuit[i].Frozen = g.Kind.IsRotation()
	}
	for _, use := range a.Uses {
		a.Circuit[use.Gate].Frozen = false
	}
	return a.Circuit, nil
}
