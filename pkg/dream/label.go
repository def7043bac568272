package dream

import (
	"context"
	"math/rand/v2"
	"slices"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// Label gives each circuit of the dreams, and of any controls, its energy and its
// optimised angles. It runs VQE once for each structure that has no energy yet,
// from the angles of the first circuit with it, so the result is the same on any
// number of threads. It returns the number of those runs.
func Label(ctx context.Context, crew sim.Crew, seed int64, dreams []Dream) (labels int, err error) {
	samples := append(samplesOf(dreams, dreamed), samplesOf(dreams, control)...)
	known := structures{}
	for _, s := range samples {
		if s.Energy != nil {
			known.first(s)
		}
	}
	var fresh []*Sample
	for _, s := range samples {
		if known.first(s) == s && s.Energy == nil {
			fresh = append(fresh, s)
		}
	}
	err = crew.Each(ctx, len(fresh), func(vqe *sim.VQE, i int) error {
		s := fresh[i]
		s.Circuit = slices.Clone(s.Circuit)
		energy, err := vqe.MinimizeContext(ctx, s.Circuit, structureStream(seed, labelStream, s.Circuit))
		s.Energy, s.Labelled = &energy, true
		return err
	})
	if err != nil {
		return 0, err
	}
	for _, s := range samples {
		if first := known.first(s); s.Energy == nil {
			s.Circuit, s.Energy = first.Circuit, first.Energy
		}
	}
	return len(fresh), nil
}

// Labels counts the VQE runs that Label made for a dream, and for its control.
func (d Dream) Labels() (dreamed, control int) {
	for _, s := range d.Steps {
		if s.Labelled {
			dreamed++
		}
		if s.Control.Labelled {
			control++
		}
	}
	return dreamed, control
}

// structures finds the samples whose circuits differ only in their angles.
type structures map[uint64][]*Sample

// first returns the first sample with s's structure that it was ever given.
func (all structures) first(s *Sample) *Sample {
	hash := s.Circuit.Hash()
	for _, other := range all[hash] {
		if other.Circuit.SameStructure(s.Circuit) {
			return other
		}
	}
	all[hash] = append(all[hash], s)
	return s
}

func structureStream(seed int64, stream int, c qcirc.Circuit) *rand.Rand {
	return qcirc.Stream(seed, stream, int(c.Hash()))
}
