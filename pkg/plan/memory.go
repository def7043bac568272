package plan

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"qdd.dev/qdd/api/v1alpha1"
)

// MaxQubits is the most qubits that may be simulated: a label then needs 2 TiB.
const MaxQubits = 36

// Memory returns the bytes of the state vectors that one label needs.
func (p *Plan) Memory() int64 { return stateBytes(p.WorkQubits()) }

// WorkQubits returns the qubits on which a plain energy would take about as much
// time and memory as this plan's quantity does.
func (p *Plan) WorkQubits() int {
	switch p.Quantity {
	case v1alpha1.QuantityNoisyEnergy: // A gradient keeps many density matrices.
		return 2*p.Qubits + 3
	case v1alpha1.QuantityDivergence: // It keeps 256 states.
		return p.Qubits + 7
	}
	return p.Qubits
}

// stateBytes returns the size of two vectors of complex amplitudes.
func stateBytes(qubits int) int64 { return 2 * 16 << qubits }

// CheckMemory refuses a number of qubits whose label does not fit in these bytes.
func CheckMemory(qubits int, available int64) error {
	if qubits > MaxQubits {
		return fmt.Errorf("%d qubits need more memory than any machine has: the limit is %d qubits", qubits, MaxQubits)
	}
	if needed := stateBytes(qubits); needed > available {
		return fmt.Errorf("%d qubits need %s of memory, and there is only %s",
			qubits, humanize.IBytes(uint64(needed)), humanize.IBytes(uint64(available)))
	}
	return nil
}
