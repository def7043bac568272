package train_test

import (
	"fmt"
	"log"

	"qdd.dev/qdd/pkg/train"
)

// A network learns exclusive or, which no linear model can.
func ExampleTrainer() {
	settings := train.Settings{Hidden: []int{16}, LearningRate: 0.01, Seed: 1}
	model := train.NewModel(2, settings)
	trainer := train.NewTrainer(model, settings)

	hot, labels := [][]int32{{}, {0}, {1}, {0, 1}}, []float64{1, 2, 2, 1}
	for range 500 {
		if _, err := trainer.Step(hot, labels); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%.2f\n", model.NewPredictor().Predict(nil, hot))
	// Output: [1.00 2.00 2.00 1.00]
}
