package task

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"qdd.dev/qdd/pkg/plan"
)

// Run computes the shards of a stage that fall to one of several pods: number
// pod, and every pods-th after it. A laptop is pod 0 of 1. Shards that are
// already stored are skipped.
//
// Success does not promise that the stage is finished, since damage found on the
// way can bring an earlier one back. Only Advance knows.
func (r *Runner) Run(ctx context.Context, p *plan.Plan, which plan.Stage, pod, pods int) error {
	r.remember(p)
	retry := false
	return r.mending(ctx, p, func() error {
		if retry {
			if next, err := r.advance(ctx, p); err != nil || next.Stage == nil || next.Stage.Index != which.Index {
				return err
			}
		}
		retry = true
		w, err := r.work(ctx, p)
		if err != nil {
			return err
		}
		s, err := w.stage(ctx, which.Index)
		if err != nil || s == nil {
			return err
		}
		left, err := new(listings).left(ctx, s)
		if err != nil {
			return err
		}
		meter := newMeter(r.options.Progress, p, s, s.shards-len(left))
		return r.runShards(ctx, s, slices.DeleteFunc(left, func(shard int) bool { return shard%pods != pod }), meter)
	})
}

// runShards runs as many shards at once as there are threads and memory for, and
// shares any spare threads among them.
func (r *Runner) runShards(ctx context.Context, s *stage, indices []int, meter *meter) error {
	atOnce := max(1, int(min(int64(len(indices)), int64(r.options.Workers), r.options.Memory/max(1, s.memory))))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, index := range indices {
		group.Go(func() error {
			if err := groupCtx.Err(); err != nil {
				return err
			}
			err := s.run(groupCtx, shard{
				index:   index,
				threads: r.options.Workers / atOnce,
				memory:  r.options.Memory / int64(atOnce),
				turns:   (len(indices) + atOnce - 1) / atOnce,
				report:  func(done float64, note string) { meter.partly(index, done, note) },
			})
			if err == nil {
				meter.finish(index)
			}
			return err
		})
	}
	return group.Wait()
}
