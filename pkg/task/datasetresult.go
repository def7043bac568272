package task

import (
	"context"
	"math"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/store"
)

// histogramBins is the number of bins in a dataset's histogram.
const histogramBins = 60

// DatasetResult is a CircuitDataset's result.json.
type DatasetResult struct {
	Header
	References
	Qubits int          `json:"qubits"`
	Gates  []qcirc.Kind `json:"gates"`
	// Prefix opens every circuit, at these angles before they are optimised.
	Prefix qcirc.Circuit `json:"prefix,omitempty"`
	// Property names the user's label. It is empty where the labels are energies.
	Property string `json:"property,omitempty"`
	Rows     int64  `json:"rows"`
	// Labels counts the circuits labelled, those outside a window included.
	Labels    int64     `json:"labels"`
	Minimum   float64   `json:"minimum"`
	Maximum   float64   `json:"maximum"`
	Mean      float64   `json:"mean"`
	Histogram Histogram `json:"histogram"`

	// The rest is left out where there is a Property. Percentages run from 0 to 100.
	Best                     *Design  `json:"best,omitempty"`
	PercentBelowMeanField    *float64 `json:"percentBelowMeanField,omitempty"`
	PercentTiedWithMeanField *float64 `json:"percentTiedWithMeanField,omitempty"`
}

// Histogram counts labels in equal bins. Bin i runs from Edges[i] to Edges[i+1].
type Histogram struct {
	Edges  []float64 `json:"edges"`
	Counts []int64   `json:"counts"`
}

func newHistogram(lowest, highest float64) Histogram {
	if highest-lowest < TieTolerance*math.Abs(lowest) || lowest == highest {
		lowest, highest = lowest-0.5, highest+0.5
	}
	h := Histogram{Edges: make([]float64, histogramBins+1), Counts: make([]int64, histogramBins)}
	for i := range h.Edges {
		h.Edges[i] = lowest + (highest-lowest)*float64(i)/histogramBins
	}
	return h
}

func (h Histogram) add(label float64) {
	bin := (label - h.Edges[0]) / (h.Edges[histogramBins] - h.Edges[0]) * histogramBins
	h.Counts[max(0, min(int(bin), histogramBins-1))]++
}

// labelRow is the columns of a DatasetRow that its statistics need.
type labelRow struct {
	Index    int64   `parquet:"index"`
	Label    float64 `parquet:"label"`
	Attempts int64   `parquet:"attempts"`
}

// eachRow streams the dataset's labels, one shard at a time.
func (w *datasetWork) eachRow(ctx context.Context, visit func(shard int, row labelRow)) error {
	for shard := range w.layout.Shards {
		rows, err := store.ReadTable[labelRow](ctx, w.artifact, partFile(shard))
		if err != nil {
			return err
		}
		for _, row := range rows {
			visit(shard, row)
		}
	}
	return nil
}

func (w *datasetWork) result(ctx context.Context) (_ result, err error) {
	r := &DatasetResult{
		Qubits: w.space.Qubits, Gates: w.space.Gates, Prefix: w.space.Prefix, Rows: w.layout.Rows,
		Minimum: math.Inf(1), Maximum: math.Inf(-1),
	}
	var bestShard int
	var bestIndex int64
	err = w.eachRow(ctx, func(shard int, row labelRow) {
		if row.Label < r.Minimum {
			r.Minimum, bestShard, bestIndex = row.Label, shard, row.Index
		}
		r.Maximum = max(r.Maximum, row.Label)
		r.Mean += row.Label / float64(r.Rows)
		r.Labels += row.Attempts
	})
	if err != nil {
		return nil, err
	}
	if !w.isSimulated() {
		r.Property = w.recipe.Source.Property
	} else if r.References, err = w.references(ctx); err != nil {
		return nil, err
	} else if r.Best, err = w.design(ctx, bestShard, bestIndex); err != nil {
		return nil, err
	}
	r.Summary = r.summary(r.Labels, r.Best)
	return r, w.addDistribution(ctx, r)
}

func (w *datasetWork) design(ctx context.Context, shard int, index int64) (*Design, error) {
	rows, err := store.ReadTable[circuitRow](ctx, w.artifact, partFile(shard))
	if err != nil {
		return nil, err
	}
	first, _ := w.layout.Bounds(shard)
	c, err := qcirc.Parse(rows[index-first].Circuit)
	return new(w.annotated(NewDesign(c, rows[index-first].Label))), err
}

// addDistribution makes a second pass, now that the range of the labels is known.
func (w *datasetWork) addDistribution(ctx context.Context, r *DatasetResult) error {
	r.Histogram = newHistogram(r.Minimum, r.Maximum)
	var below, tied float64
	err := w.eachRow(ctx, func(_ int, row labelRow) {
		r.Histogram.add(row.Label)
		switch {
		case r.MeanFieldEnergy == nil:
		case row.Label < *r.MeanFieldEnergy-TieTolerance:
			below++
		case row.Label <= *r.MeanFieldEnergy+TieTolerance:
			tied++
		}
	})
	if r.MeanFieldEnergy != nil {
		r.PercentBelowMeanField, r.PercentTiedWithMeanField = new(100*below/float64(r.Rows)), new(100*tied/float64(r.Rows))
	}
	return err
}
