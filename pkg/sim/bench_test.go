package sim_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// speedGates is the pool that simulators are compared on. H and CNOT come twice as often.
var speedGates = []qcirc.Kind{
	qcirc.H, qcirc.H, qcirc.CNOT, qcirc.CNOT, qcirc.RX, qcirc.RY, qcirc.RZ,
	qcirc.CRX, qcirc.CRY, qcirc.CRZ, qcirc.XX, qcirc.YY, qcirc.ZZ,
}

// benchmarkGradients gives each evaluation a new structure, so that it pays for compiling.
func benchmarkGradients(b *testing.B, objective sim.Objective, pool []qcirc.Kind, qubits, gates int) {
	rng, circuits := qcirc.Stream(1), make([]qcirc.Circuit, max(2, 200>>max(0, qubits-12)))
	e, gradient := objective.NewEvaluator(), make([]float64, gates)
	for i := range circuits {
		circuits[i] = randomCircuit(pool, qubits, gates, rng)
		e.Evaluate(circuits[i], gradient)
	}
	for i := 0; b.Loop(); i++ {
		e.Evaluate(circuits[i%len(circuits)], gradient)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "gradients/s")
}

func BenchmarkIsingGradient(b *testing.B) {
	for _, size := range []struct{ qubits, gates, threads int }{
		{6, 30, 1}, {8, 60, 1}, {12, 100, 1}, {16, 150, 1}, {20, 200, 1}, {22, 220, 1}, {22, 220, 2},
	} {
		b.Run(fmt.Sprintf("qubits=%d/gates=%d/threads=%d", size.qubits, size.gates, size.threads), func(b *testing.B) {
			benchmarkGradients(b, sim.NewEnergy(ising(size.qubits)).WithThreads(size.threads), speedGates, size.qubits, size.gates)
		})
	}
}

func BenchmarkMoleculeGradient(b *testing.B) {
	for _, name := range []string{"h4_8q_1.5", "lih_12q_3.0", "beh2_14q_2.0"} {
		for _, gates := range []int{25, 100} {
			b.Run(fmt.Sprintf("%s/gates=%d", name, gates), func(b *testing.B) {
				h := molecule(b, name)
				benchmarkGradients(b, sim.NewEnergy(h), realGates, h.Qubits, gates)
			})
		}
	}
}

// paperCircuits draws from the paper's datasets on its Ising chain: A has no
// prefix, B opens with the mean field, and C with the mean field frozen.
func paperCircuits(dataset string, count int, seed int64) []qcirc.Circuit {
	space := &qcirc.Space{Qubits: 6, Gates: paperGates}
	if dataset != "A" {
		space.Prefix = sim.MeanField(ising(6)).Circuit()
	}
	for i := range space.Prefix {
		space.Prefix[i].Frozen = dataset == "C"
	}
	generator, circuits := qcirc.NewGenerator(space, 4, 8), make([]qcirc.Circuit, count)
	for i := range circuits {
		circuits[i] = generator.Draw(qcirc.Stream(seed, i))
	}
	return circuits
}

var paperDatasets = []string{"A", "B", "C"}

func BenchmarkPaperVQE(b *testing.B) {
	for _, dataset := range paperDatasets {
		for _, restarts := range []int{0, sim.DefaultRestarts} {
			b.Run(fmt.Sprintf("dataset=%s/restarts=%d", dataset, restarts), func(b *testing.B) {
				circuits, rng := paperCircuits(dataset, 2000, 1), qcirc.Stream(2)
				v := sim.NewVQE(sim.NewEnergy(ising(6)), sim.VQESettings{Restarts: restarts})
				var c qcirc.Circuit
				for i := 0; b.Loop(); i++ {
					c = append(c[:0], circuits[i%len(circuits)]...)
					v.Minimize(c, rng)
				}
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "labels/s")
				b.ReportMetric(float64(v.Evaluations())/float64(b.N), "evaluations/label")
			})
		}
	}
}

// percentMissed returns how many labels are more than 0.01 above the best of 16
// other starts.
func percentMissed(circuits []qcirc.Circuit, restarts int) float64 {
	energy, missed := sim.NewEnergy(ising(6)), 0
	label, thorough := sim.NewVQE(energy, sim.VQESettings{Restarts: restarts}), sim.NewVQE(energy, sim.VQESettings{Restarts: 15})
	for i, c := range circuits {
		if label.Minimize(slices.Clone(c), qcirc.Stream(3, i)) > thorough.Minimize(slices.Clone(c), qcirc.Stream(4, i))+0.01 {
			missed++
		}
	}
	return 100 * float64(missed) / float64(len(circuits))
}

func BenchmarkPaperLabelQuality(b *testing.B) {
	for _, dataset := range paperDatasets {
		for _, restarts := range []int{0, 3, sim.DefaultRestarts} {
			b.Run(fmt.Sprintf("dataset=%s/restarts=%d", dataset, restarts), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(percentMissed(paperCircuits(dataset, 4000, 1), restarts), "%missed")
				}
			})
		}
	}
}

func BenchmarkGround(b *testing.B) {
	for _, test := range []struct {
		name string
		h    *pauli.Sum
	}{{"ising_20q", ising(20)}, {"beh2_14q_2.0", molecule(b, "beh2_14q_2.0")}} {
		b.Run(test.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := sim.Ground(context.Background(), test.h, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkExpressibility(b *testing.B) {
	circuits, rng := paperCircuits("A", 100, 1), qcirc.Stream(2)
	for i := 0; b.Loop(); i++ {
		sim.MeasureExpressibility(circuits[i%len(circuits)], 6, sim.DefaultPairs, rng)
	}
}
