package sim

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Crew labels many circuits at once, within a share of the machine.
type Crew struct {
	// Objective may be nil, for work that needs no VQE.
	Objective Objective
	Settings  VQESettings
	Threads   int
	// Memory is the bytes that all the evaluators may fill. Zero means no limit.
	Memory int64
}

// Each calls do for every index below n, until one fails or the context ends.
// Calls run side by side, each with a VQE to itself. Where there are more threads
// than circuits or memory for them, the rest work within each state.
func (c Crew) Each(ctx context.Context, n int, do func(vqe *VQE, index int) error) error {
	size := min(c.Threads, n)
	if c.Objective != nil && c.Memory > 0 {
		size = int(min(int64(size), c.Memory/c.Objective.EvaluatorBytes()))
	}
	size = max(size, 1)
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range size {
		group.Go(func() error {
			var vqe *VQE
			if c.Objective != nil {
				vqe = NewVQE(c.Objective.WithThreads(max(1, c.Threads/size)), c.Settings)
			}
			for ctx.Err() == nil {
				index := int(next.Add(1)) - 1
				if index >= n {
					return nil
				}
				if err := do(vqe, index); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
