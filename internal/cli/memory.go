package cli

import (
	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"

	"qdd.dev/qdd/pkg/plan"
)

// usableMemory returns the bytes that state vectors may fill: most of the
// machine's memory, or of its container's.
func usableMemory() int64 {
	total := memory.TotalMemory()
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	return int64(total / 10 * 8)
}

// checkMemory refuses a Hamiltonian whose simulation does not fit.
func checkMemory(h *hamiltonian) error {
	if err := plan.CheckMemory(h.Qubits, usableMemory()); err != nil {
		return badInputf("%s: %w", h.name, err)
	}
	return nil
}
