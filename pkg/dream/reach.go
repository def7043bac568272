package dream

import (
	"context"

	"qdd.dev/qdd/pkg/sim"
)

// entanglementSamples keeps the standard error of a mean entanglement below 0.01.
const entanglementSamples = 500

// Reach describes the states that a circuit makes at random angles.
type Reach struct {
	// KL is the expressibility of Sim et al., for which lower is more expressive.
	KL float64 `json:"kl"`
	// NegLogKL is −ln KL, which grows with expressibility as the paper's figure does.
	NegLogKL float64 `json:"negLogKL"`
	// Entanglement is the mean Meyer–Wallach entanglement, from 0 to 1.
	Entanglement float64 `json:"entanglement"`
}

// Measure sets the Reach of each dream's first and last step.
func Measure(ctx context.Context, threads int, seed int64, qubits int, dreams []Dream) error {
	var steps []*Step
	for _, d := range dreams {
		if steps = append(steps, &d.Steps[0]); len(d.Steps) > 1 {
			steps = append(steps, &d.Steps[len(d.Steps)-1])
		}
	}
	return sim.Crew{Threads: threads}.Each(ctx, len(steps), func(_ *sim.VQE, i int) error {
		c := steps[i].Circuit
		rng := structureStream(seed, measureStream, c)
		e := sim.MeasureExpressibility(c, qubits, sim.DefaultPairs, rng)
		// A divergence of exactly 0, as where every fidelity is in Haar's one likely bin, has no logarithm.
		e.KL = max(e.KL, 1e-12)
		steps[i].Reach = &Reach{e.KL, e.NegLogKL(), sim.MeasureEntanglement(c, qubits, entanglementSamples, rng)}
		return nil
	})
}
