package task

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"qdd.dev/qdd/pkg/search"
	"qdd.dev/qdd/pkg/store"
)

// The tables of a search.
const (
	// FrontFile holds a FrontRow for each circuit of the front.
	FrontFile = "front.parquet"
	// LineageFile holds the LineageRows of each of those circuits, in order.
	LineageFile = "lineage.parquet"
	// ProgressFile holds a ProgressRow for each improvement, and one for the result.
	ProgressFile = "progress.parquet"
)

// The values of SearchResult.StoppedBy.
const (
	StoppedByTarget = "target"
	StoppedByTime   = "time"
	StoppedByBudget = "budget"
)

// SearchResult is the result.json of a DreamRun with any strategy but Paper.
type SearchResult struct {
	Header
	References
	Strategy string `json:"strategy"`
	Qubits   int    `json:"qubits"`
	// Electrons and Spin, up less down, are those of a molecule's sector.
	Electrons *int `json:"electrons,omitempty"`
	Spin      *int `json:"spin,omitempty"`
	// Labels counts every circuit labelled, the DatasetLabels included. Polishes
	// counts the further VQE runs that pruned the front once the search had ended.
	Labels        int64 `json:"labels"`
	DatasetLabels int64 `json:"datasetLabels"`
	Polishes      int   `json:"polishes"`
	Islands       int   `json:"islands"`
	// Rounds, as a budget, repeats a run that the clock stopped.
	Rounds    int    `json:"rounds"`
	StoppedBy string `json:"stoppedBy"`
	// TargetReached is left out if there was no target.
	TargetReached *bool `json:"targetReached,omitempty"`
	// Best is the last of Front, in which each has more CNOTs and a lower energy.
	Best  SearchDesign   `json:"best"`
	Front []SearchDesign `json:"front"`
}

// SearchDesign is a circuit of a front.
type SearchDesign struct {
	Design
	// Error is the energy above the ground energy, where that is known.
	Error *float64 `json:"error,omitempty"`
	// Species is nil unless the Hamiltonian is a molecule's.
	*search.Species
}

func (w *searchWork) searchDesign(s search.Solution, r References) SearchDesign {
	d := SearchDesign{Design: w.annotated(NewDesign(s.Circuit, s.Value)), Species: s.Species}
	if r.GroundEnergy != nil {
		d.Error = new(s.Value - *r.GroundEnergy)
	}
	return d
}

func (d SearchDesign) inSector() bool { return d.Species == nil || d.InSector }

// FrontRow is a SearchDesign as a row.
type FrontRow struct {
	CNOTs            int32    `parquet:"cnots"`
	Energy           float64  `parquet:"energy"`
	Error            *float64 `parquet:"error"`
	Noiseless        *float64 `parquet:"noiseless"`
	Resampled        *float64 `parquet:"resampled"`
	Gates            int32    `parquet:"gates"`
	Depth            int32    `parquet:"depth"`
	Electrons        *float64 `parquet:"electrons"`
	ElectronVariance *float64 `parquet:"electron_variance"`
	SpinSquared      *float64 `parquet:"spin_squared"`
	Circuit          string   `parquet:"circuit"`
}

// LineageRow is one step on the way to a circuit of the front. Step 0 is a start,
// and the last step is that circuit itself.
type LineageRow struct {
	// Front is the circuit's place in the front, counted from 0.
	Front int32 `parquet:"front"`
	Step  int32 `parquet:"step"`
	// Origin names the start, or the edits since the step before.
	Origin string `parquet:"origin"`
	Island int32  `parquet:"island"`
	// Labels is the run's count at the end of the round that made this step.
	Labels  int64   `parquet:"labels"`
	Energy  float64 `parquet:"energy"`
	CNOTs   int32   `parquet:"cnots"`
	Circuit string  `parquet:"circuit"`
}

// ProgressRow is the best circuit at the end of a round.
type ProgressRow struct {
	Round int32 `parquet:"round"`
	// Labels is the run's count by then, the dataset's included.
	Labels int64   `parquet:"labels"`
	Energy float64 `parquet:"energy"`
	CNOTs  int32   `parquet:"cnots"`
}

// finish is the islands after the last stage.
type finish struct {
	dataset *dataset
	legs    []leg
	islands []*search.Island
}

func (w *searchWork) finish(ctx context.Context) (f finish, err error) {
	if f.dataset, err = w.dataset(ctx); err != nil {
		return f, err
	}
	var c course
	for stage, ok := 0, true; ok; stage++ {
		if c, ok, err = w.course(ctx, f.dataset, stage); err != nil {
			return f, err
		}
	}
	f.legs = c.from
	for index, l := range f.legs {
		is, err := w.loadLeg(ctx, c.stage-1, index, l.Rounds)
		if err != nil {
			return f, err
		}
		f.islands = append(f.islands, is)
	}
	return f, nil
}

// labels returns the run's count after a round.
func (f finish) labels(round int) int64 {
	labels := f.dataset.result.Labels
	for _, is := range f.islands {
		labels += is.Labels(round)
	}
	return labels
}

func (w *searchWork) result(ctx context.Context) (result, error) {
	f, err := w.finish(ctx)
	if err != nil {
		return nil, err
	}
	r := &SearchResult{
		References: f.dataset.result.References, Strategy: w.recipe.Strategy, Qubits: w.space.Qubits,
		DatasetLabels: f.dataset.result.Labels, Islands: len(f.islands), StoppedBy: StoppedByBudget,
	}
	for _, l := range f.legs {
		if r.Rounds = max(r.Rounds, l.Rounds); l.Reached {
			r.StoppedBy = StoppedByTarget
		} else if l.OutOfTime && r.StoppedBy != StoppedByTarget {
			r.StoppedBy = StoppedByTime
		}
	}
	if w.sector != nil {
		r.Electrons, r.Spin = new(w.sector.Electrons()), new(w.sector.Spin())
	}
	var front []search.Solution
	if !finishes(ctx, func() { front = search.Front(f.islands, w.threads(w.runner.options.Workers, w.runner.options.Memory)) }) {
		return nil, ctx.Err()
	}
	for _, s := range front {
		r.Best = w.searchDesign(s, r.References)
		r.Front, r.Polishes = append(r.Front, r.Best), r.Polishes+s.Polishes
	}
	if w.recipe.Budget.TargetError != nil {
		r.TargetReached = new(w.reaches(f.dataset, r.Best.Energy, r.Best.inSector()))
	}
	r.Labels = f.labels(r.Rounds)
	r.Summary = r.summary(r.Labels, &r.Best.Design)
	return r, errors.Join(
		store.WriteTable(ctx, w.artifact, FrontFile, frontRows(r.Front)),
		store.WriteTable(ctx, w.artifact, LineageFile, f.lineageRows(front)),
		store.WriteTable(ctx, w.artifact, ProgressFile, f.progressRows(r)))
}

func frontRows(front []SearchDesign) (rows []FrontRow) {
	for _, d := range front {
		row := FrontRow{CNOTs: int32(d.CNOTs), Energy: d.Energy, Error: d.Error, Gates: int32(d.Gates), Depth: int32(d.Depth), Circuit: d.Circuit.String()}
		if row.Noiseless, row.Resampled = d.NoiselessEnergy, d.Resampled; d.Species != nil {
			row.Electrons, row.ElectronVariance, row.SpinSquared = &d.Electrons, &d.ElectronVariance, &d.SpinSquared
		}
		rows = append(rows, row)
	}
	return rows
}

func (f finish) lineageRows(front []search.Solution) (rows []LineageRow) {
	for place, s := range front {
		for step, a := range s.Lineage {
			rows = append(rows, LineageRow{
				Front: int32(place), Step: int32(step), Origin: a.Origin, Island: int32(a.Island), Labels: f.labels(a.Round),
				Energy: a.Value, CNOTs: int32(a.Circuit.CNOTs()), Circuit: a.Circuit.String(),
			})
		}
	}
	return rows
}

func (f finish) progressRows(r *SearchResult) (rows []ProgressRow) {
	var steps []search.Improvement
	for _, is := range f.islands {
		steps = append(steps, is.Progress()...)
	}
	slices.SortStableFunc(steps, func(a, b search.Improvement) int { return cmp.Or(a.Round-b.Round, cmp.Compare(a.Value, b.Value)) })
	for _, s := range steps {
		if len(rows) == 0 || s.Value < rows[len(rows)-1].Energy {
			rows = append(rows, ProgressRow{int32(s.Round), f.labels(s.Round), s.Value, int32(s.CNOTs)})
		}
	}
	return append(rows, ProgressRow{int32(r.Rounds), r.Labels, r.Best.Energy, int32(r.Best.CNOTs)})
}
