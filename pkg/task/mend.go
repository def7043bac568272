package task

import (
	"context"
	"errors"
	"strings"

	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
)

// needsMending reports whether an object that should be in the store is missing
// or damaged.
func needsMending(err error) bool {
	_, damaged := errors.AsType[*store.DamagedError](err)
	return damaged || errors.Is(err, store.ErrNotFound)
}

// mending calls try until it no longer trips over a missing or damaged object.
// Between calls it deletes what is damaged, and computes again whatever the plan's
// inputs lack. It gives up when mending makes no difference.
func (r *Runner) mending(ctx context.Context, p *plan.Plan, try func() error) error {
	seen := map[string]bool{}
	for {
		err := try()
		if !needsMending(err) || seen[err.Error()] {
			return err
		}
		seen[err.Error()] = true
		if damage, ok := errors.AsType[*store.DamagedError](err); ok {
			if err := r.discard(ctx, damage); err != nil {
				return err
			}
		}
		for _, prefix := range p.Inputs {
			if err := r.restore(ctx, prefix); err != nil {
				return err
			}
		}
	}
}

// discard deletes damaged objects, after the result that vouches for them.
func (r *Runner) discard(ctx context.Context, damage *store.DamagedError) error {
	artifact := r.store.Artifact(damage.Prefix)
	for _, name := range append([]string{store.ResultFile, damage.Name}, damage.Others...) {
		if err := artifact.Delete(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// restore makes an input whole again from its stored plan, its own inputs first.
func (r *Runner) restore(ctx context.Context, prefix string) error {
	if hash, pushed := strings.CutPrefix(prefix, plan.PushedPrefix); pushed {
		_, err := r.pushed(ctx, "spec", "sha256:"+hash)
		return err
	}
	p, err := r.plan(ctx, prefix)
	if needsMending(err) {
		return plan.Failf("the input %s is gone from the store, or its %s is damaged: run or create that resource again", prefix, store.SpecFile)
	}
	if err != nil {
		return err
	}
	for _, input := range p.Inputs {
		if err := r.restore(ctx, input); err != nil {
			return err
		}
	}
	_, err = r.Complete(ctx, p)
	return err
}

// pushed returns the file that `qdd push` stored. Only its user can mend it.
func (r *Runner) pushed(ctx context.Context, field, digest string) ([]byte, error) {
	data, err := r.store.Input(ctx, digest)
	if needsMending(err) {
		return nil, plan.Invalidf(field, "the store %s holds no sound file with the digest %s: put it there with qdd push", r.store, digest)
	}
	return data, err
}
