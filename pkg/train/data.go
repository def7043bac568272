package train

import (
	"context"
	"errors"
	"fmt"
	"math"

	"qdd.dev/qdd/pkg/qcirc"
)

// ErrTooFew means that one side of the split is empty.
var ErrTooFew = errors.New("use a dataset with more distinct circuits")

// maxTested is how many held-out circuits are measured. More would change no digit that matters.
const maxTested = 200_000

// limits bound the memory of Data, in bytes.
type limits struct {
	// window is the size from which consecutive shards are shuffled apart from the next ones.
	window int
	// kept is the size of the windows that stay in memory. The rest are read each epoch.
	kept int
}

// Source is a dataset in shards.
type Source struct {
	Shards int
	// Read visits each whole circuit of a shard with its label, always in one order.
	Read func(ctx context.Context, shard int, visit func(c qcirc.Circuit, label float64)) error
}

// Data is a dataset, encoded and split. Its memory is bounded whatever the
// dataset's size, and any number of Runs may read it at once.
type Data struct {
	// Trained and HeldOut count the circuits on each side of the split.
	Trained, HeldOut int

	source    Source
	encoding  qcirc.Encoding
	testShare float64
	windows   []window
	test      samples
	labels    moments
}

// window is the training circuits of shards from to to-1, which are shuffled together.
type window struct {
	from, to int
	// kept is nil if the window is not in memory.
	kept *samples
}

// heldOut reports whether a circuit is among the share that is kept for testing.
// Its structure alone decides, so no circuit is on both sides of the split.
func heldOut(c qcirc.Circuit, testShare float64) bool {
	return float64(c.Hash()>>11) < testShare*(1<<53)
}

// Open reads a dataset once. Its circuits must pass the encoding's Check.
func Open(ctx context.Context, source Source, encoding qcirc.Encoding, testShare float64) (*Data, error) {
	return open(ctx, source, encoding, testShare, limits{window: 16 << 20, kept: 128 << 20})
}

func open(ctx context.Context, source Source, encoding qcirc.Encoding, testShare float64, l limits) (*Data, error) {
	d := &Data{source: source, encoding: encoding, testShare: testShare}
	for shard := 0; shard < source.Shards; {
		w := window{from: shard, kept: &samples{}}
		for ; shard < source.Shards && len(w.kept.gaps) < l.window; shard++ {
			if err := d.read(ctx, shard, w.kept, d.survey); err != nil {
				return nil, err
			}
		}
		w.to = shard
		d.Trained += w.kept.len()
		if l.kept -= w.kept.bytes(); l.kept < 0 {
			w.kept = nil
		}
		d.windows = append(d.windows, w)
	}
	if d.Trained == 0 || d.HeldOut == 0 {
		return nil, fmt.Errorf("the split leaves %d circuits to train on and %d to test on: %w", d.Trained, d.HeldOut, ErrTooFew)
	}
	return d, nil
}

// read adds a shard's training circuits to the samples, and shows all to survey unless it is nil.
func (d *Data) read(ctx context.Context, shard int, into *samples, survey func(hot []int32, label float64, tested bool)) error {
	var hot []int32
	return d.source.Read(ctx, shard, func(c qcirc.Circuit, label float64) {
		hot = d.encoding.AppendHot(hot[:0], c)
		tested := heldOut(c, d.testShare)
		if !tested {
			into.add(hot, label)
		}
		if survey != nil {
			survey(hot, label, tested)
		}
	})
}

func (d *Data) survey(hot []int32, label float64, tested bool) {
	d.labels.add(label)
	if tested {
		if d.HeldOut++; d.HeldOut <= maxTested {
			d.test.add(hot, label)
		}
	}
}

// load returns a window's samples, reading them into spare if they are not kept.
func (d *Data) load(ctx context.Context, w window, spare *samples) (*samples, error) {
	if w.kept != nil {
		return w.kept, nil
	}
	*spare = samples{spare.gaps[:0], spare.ends[:0], spare.labels[:0]}
	for shard := w.from; shard < w.to; shard++ {
		if err := d.read(ctx, shard, spare, nil); err != nil {
			return nil, err
		}
	}
	return spare, nil
}

// moments is a running mean and variance, by Welford's method.
type moments struct{ count, mean, squares float64 }

func (m *moments) add(x float64) {
	m.count++
	before := x - m.mean
	m.mean += before / m.count
	m.squares += before * (x - m.mean)
}

func (m moments) variance() float64 { return m.squares / m.count }

// scale returns the standard deviation, or 1 if all values are alike.
func (m moments) scale() float64 {
	if m.squares == 0 {
		return 1
	}
	return math.Sqrt(m.variance())
}
