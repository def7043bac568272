package dream

import "qdd.dev/qdd/pkg/qcirc"

// Shape counts what the paper looks at in a whole circuit.
type Shape struct {
	// The rotations about each axis of their target, controlled ones included.
	RotationsX int `parquet:"rotations_x"`
	RotationsY int `parquet:"rotations_y"`
	RotationsZ int `parquet:"rotations_z"`
	// Entanglers counts the two-qubit gates, and Connectivity the pairs of qubits that they join.
	Entanglers   int `parquet:"entanglers"`
	Connectivity int `parquet:"connectivity"`
	Gates        int `parquet:"gates"`
	CNOTs        int `parquet:"cnots"`
	Depth        int `parquet:"depth"`
	Parameters   int `parquet:"parameters"`
}

// ShapeOf measures a circuit.
func ShapeOf(c qcirc.Circuit) Shape {
	size := c.Size()
	s := Shape{Gates: size.Gates, CNOTs: size.CNOTs, Depth: size.Depth, Parameters: size.Parameters}
	rotations, pairs := map[qcirc.Axis]int{}, map[uint64]bool{}
	for _, g := range c {
		if g.Kind.IsRotation() {
			rotations[g.Kind.Def().Axis]++
		}
		if g.Kind.IsTwoQubit() {
			s.Entanglers++
			pairs[g.Mask()] = true
		}
	}
	s.RotationsX, s.RotationsY, s.RotationsZ = rotations[qcirc.AxisX], rotations[qcirc.AxisY], rotations[qcirc.AxisZ]
	s.Connectivity = len(pairs)
	return s
}

// Change is the mean over all dreams of one count, at three points of a dream.
type Change struct {
	Name    string  `json:"name"`
	Initial float64 `json:"initial"`
	Best    float64 `json:"best"`
	Final   float64 `json:"final"`
}

var counts = []struct {
	name string
	of   func(Shape) int
}{
	{"X rotations", func(s Shape) int { return s.RotationsX }},
	{"Y rotations", func(s Shape) int { return s.RotationsY }},
	{"Z rotations", func(s Shape) int { return s.RotationsZ }},
	{"one-qubit gates", func(s Shape) int { return s.Gates - s.Entanglers }},
	{"entanglers", func(s Shape) int { return s.Entanglers }},
	{"joined pairs", func(s Shape) int { return s.Connectivity }},
	{"CNOT cost", func(s Shape) int { return s.CNOTs }},
	{"depth", func(s Shape) int { return s.Depth }},
	{"parameters", func(s Shape) int { return s.Parameters }},
}

// changes averages the shapes of each dream's initial, best and final circuit.
func changes(shapes [][3]Shape) []Change {
	all := make([]Change, len(counts))
	for i, count := range counts {
		var sums [3]int
		for _, dream := range shapes {
			for point, shape := range dream {
				sums[point] += count.of(shape)
			}
		}
		n := float64(len(shapes))
		all[i] = Change{count.name, float64(sums[0]) / n, float64(sums[1]) / n, float64(sums[2]) / n}
	}
	return all
}
