package task

import (
	"context"
	"errors"
	"slices"
	"strings"

	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
)

// Advance looks at the store and answers with the first stage that has shards
// left. If there is none, it verifies every object and publishes the result. A
// damaged object is deleted, so that its stage comes up again.
func (r *Runner) Advance(ctx context.Context, p *plan.Plan) (answer plan.Answer, err error) {
	r.remember(p)
	err = r.mending(ctx, p, func() error {
		answer, err = r.advance(ctx, p)
		return err
	})
	if err == nil && answer.Stage == nil {
		dropScratch(ctx, r.store.Artifact(p.Prefix()))
	}
	return answer, err
}

// dropScratch tidies a published artifact. Every process does so on finding it
// done, since a slower one may have written more. A store that refuses, such as a
// read-only one, still holds the whole result.
func dropScratch(ctx context.Context, a store.Artifact) {
	names, _ := a.List(ctx)
	for _, name := range names {
		if strings.HasPrefix(name, store.Scratch) {
			_ = a.Delete(ctx, name)
		}
	}
}

func (r *Runner) advance(ctx context.Context, p *plan.Plan) (plan.Answer, error) {
	artifact := r.store.Artifact(p.Prefix())
	if answer, err := finished(ctx, artifact); !errors.Is(err, store.ErrNotFound) {
		return answer, err
	}
	w, err := r.work(ctx, p)
	if err != nil {
		return plan.Answer{}, err
	}
	if _, err = ReadPlan(ctx, artifact); errors.Is(err, store.ErrNotFound) {
		err = artifact.WriteJSON(ctx, store.SpecFile, p)
	}
	if err != nil {
		return plan.Answer{}, err
	}
	if answer, err := nextStage(ctx, w); err != nil || answer.Stage != nil {
		return answer, err
	}
	result, err := w.result(ctx)
	if err != nil {
		return plan.Answer{}, err
	}
	header, quantity := result.header(), w.minimised()
	*header = Header{Kind: p.Kind, Quantity: quantity, Summary: quantity.reword(header.Summary)}
	return plan.Answer{Summary: header.Summary}, quantity.worded(artifact).Publish(ctx, result)
}

// finished verifies a published artifact. An unpublished one gives ErrNotFound.
func finished(ctx context.Context, a store.Artifact) (plan.Answer, error) {
	var header Header
	if err := a.ReadJSON(ctx, store.ResultFile, &header); err != nil {
		return plan.Answer{}, err
	}
	return plan.Answer{Summary: header.Summary}, a.Verify(ctx)
}

// nextStage answers with the first unfinished stage, or with no stage.
func nextStage(ctx context.Context, w work) (plan.Answer, error) {
	var stored listings
	for index := 0; ; index++ {
		s, err := w.stage(ctx, index)
		if err != nil || s == nil {
			return plan.Answer{}, err
		}
		left, err := stored.left(ctx, s)
		if err != nil {
			return plan.Answer{}, err
		}
		if len(left) > 0 {
			next := plan.Stage{Index: index, Name: s.name, Shards: s.shards, Done: s.shards - len(left), Pods: max(1, min(s.pods, s.shards))}
			return plan.Answer{Stage: &next, Summary: w.minimised().reword(s.summary)}, nil
		}
	}
}

// listings lists each artifact once, however many stages it holds.
type listings struct{ memo[[]string] }

// left returns the shards of a stage that are not in the store.
func (l *listings) left(ctx context.Context, s *stage) ([]int, error) {
	names, err := l.get(s.artifact.Prefix(), func() ([]string, error) { return s.artifact.List(ctx) })
	if err != nil {
		return nil, err
	}
	var left []int
	for shard := range s.shards {
		if _, done := slices.BinarySearch(names, s.file(shard)); !done {
			left = append(left, shard)
		}
	}
	return left, nil
}
