package train

import (
	"gorgonia.org/gorgonia"

	"qdd.dev/qdd/internal/gemm"
)

// adam is a gorgonia.Solver that updates a variable and its moments in one pass.
type adam struct {
	update gemm.Adam
	// There is a mean and a mean square of the gradient for each variable.
	means, squares []*gemm.Matrix
}

var _ gorgonia.Solver = (*adam)(nil)

func (a *adam) Step(variables []gorgonia.ValueGrad) error {
	a.update.Step++
	for i, variable := range variables {
		gradient, err := variable.Grad()
		if err != nil {
			return err
		}
		x := variable.Value().(*value)
		a.update.Update(x.Matrix, a.means[i], a.squares[i], gradient.(*value).Matrix)
		x.version++
	}
	return nil
}
