package task

import (
	"context"
	"slices"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/dream"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/qcirc"
)

// checkStarts refuses starts that the model could not read.
func (w *paperWork) checkStarts() error {
	start := w.recipe.Start
	for i, body := range start.Circuits {
		if err := w.checkBody(body); err != nil {
			return plan.Invalidf(plan.StartField+".circuits", "circuit %d: %w", i+1, err)
		}
	}
	if start.From == v1alpha1.FromRandom && w.generator.MaxBody() > w.slots {
		return plan.Invalidf(plan.StartField+".from", "random circuits have up to %d gates, and the model reads at most %d: "+
			"lower the dataset's circuits.depth, or set its circuits.maxGates", w.generator.MaxBody(), w.slots)
	}
	from, field := w.origin.space, plan.StartField+".datasetRef"
	if from.Qubits > w.space.Qubits {
		return plan.Invalidf(field, "that dataset is on %d qubits, and the model's on %d", from.Qubits, w.space.Qubits)
	}
	if i := slices.IndexFunc(from.Gates, func(k qcirc.Kind) bool { return !w.space.Has(k) }); i >= 0 {
		return plan.Invalidf(field, "that dataset has the gate %s, and the model knows only %v", from.Gates[i], w.space.Gates)
	}
	if w.origin.slots > w.slots {
		return plan.Invalidf(field, "that dataset's circuits have up to %d gates, and the model reads at most %d", w.origin.slots, w.slots)
	}
	return nil
}

func (w *paperWork) checkBody(body qcirc.Circuit) error {
	// Checked alone first, the gates are numbered as the user wrote them.
	if err := w.space.Check(body); err != nil {
		return err
	}
	return qcirc.Encoding{Space: w.space, Slots: w.slots}.Check(w.space.Whole(body))
}

// starts returns the circuits that dreams first to end-1 begin with. Those of two
// runs with one seed and one source differ only in their prefix.
func (w *paperWork) starts(ctx context.Context, first, end int) (starts []dream.Sample, err error) {
	given := w.recipe.Start.Circuits
	if len(given) > 0 || w.recipe.Start.From == v1alpha1.FromRandom {
		for i := first; i < end; i++ {
			if len(given) > 0 {
				starts = append(starts, dream.Sample{Circuit: w.space.Whole(given[i%len(given)])})
			} else {
				starts = append(starts, dream.Sample{Circuit: w.generator.Draw(qcirc.Stream(w.recipe.Seed, dream.StartStream, i))})
			}
		}
		return starts, nil
	}
	d, err := w.runner.openDataset(ctx, w.origin)
	if err != nil {
		return nil, err
	}
	if starts, err = d.sample(ctx, w.recipe.Seed, first, end, int(w.recipe.Dreams)); err != nil || w.origin == w.problem {
		return starts, err
	}
	for i, start := range starts {
		body := w.origin.space.Body(start.Circuit)
		if err := w.checkBody(body); err != nil {
			return nil, plan.Invalidf(plan.StartField+".datasetRef", "the model's dataset does not allow one of its circuits: %w", err)
		}
		starts[i] = dream.Sample{Circuit: w.space.Whole(body)}
	}
	return starts, nil
}

// sample returns numbers first to end-1 of a random sample of count rows. Each is
// drawn from a stretch of the dataset of its own, so none repeats while there are
// enough, and neighbours lie in one part.
func (d *dataset) sample(ctx context.Context, seed int64, first, end, count int) (starts []dream.Sample, err error) {
	var (
		rows         []labelled
		part, offset = 0, int64(0)
	)
	for i := first; i < end; i++ {
		from, to := plan.Layout{Rows: d.result.Rows, Shards: count}.Bounds(i)
		row := from + qcirc.Stream(seed, dream.StartStream, i).Int64N(max(1, to-from))
		for row >= offset+d.parts[part].Rows {
			part, offset, rows = part+1, offset+d.parts[part].Rows, nil
		}
		if rows == nil {
			if rows, err = d.read(ctx, part); err != nil {
				return nil, err
			}
		}
		start := dream.Sample{Circuit: rows[row-offset].circuit}
		if d.isSimulated() {
			start.Energy = new(rows[row-offset].label)
		}
		starts = append(starts, start)
	}
	return starts, nil
}
