package dream

import (
	"fmt"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/train"
)

// BenchmarkDream descends for 200 steps through a network of 1000-128-64-32-1, and
// decodes and records each. The model is untrained, so its dreams never rest.
func BenchmarkDream(b *testing.B) {
	const steps = 200
	space := &qcirc.Space{Qubits: 6, Gates: []qcirc.Kind{
		qcirc.X, qcirc.Y, qcirc.Z, qcirc.H, qcirc.RX, qcirc.RY, qcirc.RZ, qcirc.CNOT, qcirc.CRX, qcirc.CRY, qcirc.CRZ,
	}}
	encoding := qcirc.Encoding{Space: space, Slots: 40}
	model := train.NewModel(encoding.Width(), train.Settings{Hidden: []int{128, 64, 32}, Noise: train.Noise{Upper: 0.9}})
	d := Dreamer{model, encoding, Settings{Goal: train.Goal{Target: -8, StepSize: 0.1}, Steps: steps}}
	for _, count := range []int{1, 256} {
		starts := make([]Sample, count)
		for i := range starts {
			starts[i].Circuit = qcirc.NewGenerator(space, 4, 6).Draw(qcirc.Stream(1, i))
		}
		b.Run(fmt.Sprint("circuits=", count), func(b *testing.B) {
			for b.Loop() {
				if _, err := d.Dream(b.Context(), 0, starts); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*steps*count)/b.Elapsed().Seconds(), "steps/s")
		})
	}
}
