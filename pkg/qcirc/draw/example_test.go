package draw_test

import (
	"fmt"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/qcirc/draw"
)

func ExampleText() {
	c := qcirc.Circuit{qcirc.H.On(0), qcirc.CNOT.OnPair(2, 0), qcirc.XY.OnPair(1, 2).At(0.25)}
	fmt.Print(draw.Text(c, draw.Options{Changed: draw.Changes(c[:2], c)}))
	// Output:
	// q0: ─H──●─────────────
	//         │
	// q1: ────┼──*XY(0.25)──
	//         │      │
	// q2: ────⊕─────(Y)─────
}
