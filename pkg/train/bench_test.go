package train

import (
	"fmt"
	"testing"

	"qdd.dev/qdd/pkg/qcirc"
)

// randomBatch returns vectors with one hot place in every eight, as a circuit's has.
func randomBatch(rows, width int) (hot [][]int32, labels []float64) {
	rng := qcirc.Stream(1)
	hot = make([][]int32, rows)
	for i := range hot {
		for start := 0; start+8 <= width; start += 8 {
			hot[i] = append(hot[i], int32(start+rng.IntN(8)))
		}
		labels = append(labels, rng.NormFloat64())
	}
	return hot, labels
}

// BenchmarkEpoch trains on 8,192 shuffled samples in batches of 128.
func BenchmarkEpoch(b *testing.B) {
	const width, size = 1000, 8192
	all := &samples{}
	hot, labels := randomBatch(size, width)
	for i := range hot {
		all.add(hot[i], labels[i])
	}
	for _, hidden := range [][]int{{128, 64, 32}, {512, 256, 128}} {
		for _, noise := range []float32{0.9, 0} {
			b.Run(fmt.Sprintf("hidden=%d-%d-%d/noise=%g", hidden[0], hidden[1], hidden[2], noise), func(b *testing.B) {
				s := Settings{Hidden: hidden, LearningRate: 1e-3, Noise: Noise{Upper: noise}, BatchSize: 128}
				run := Run{data: &Data{windows: []window{{kept: all}}}, trainer: NewTrainer(NewModel(width, s), s)}
				for b.Loop() {
					if _, err := run.learn(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "samples/s")
			})
		}
	}
}
