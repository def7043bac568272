package task

import (
	"context"
	"fmt"

	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/store"
)

// dataset is a finished CircuitDataset, read one part at a time.
type dataset struct {
	*problem
	result   DatasetResult
	artifact store.Artifact
	// parts lists the Parquet files, in the order of their rows.
	parts []store.File
}

// circuitRow is the columns of a DatasetRow that its readers need.
type circuitRow struct {
	Circuit string  `parquet:"circuit"`
	Label   float64 `parquet:"label"`
}

// labelled is a whole circuit and its label.
type labelled struct {
	circuit qcirc.Circuit
	label   float64
}

// openDataset opens the dataset of a problem.
func (r *Runner) openDataset(ctx context.Context, pr *problem) (*dataset, error) {
	var stored struct {
		DatasetResult
		store.Contents
	}
	artifact := pr.quantity.worded(r.store.Artifact(pr.dataset))
	if err := artifact.ReadJSON(ctx, store.ResultFile, &stored); err != nil {
		return nil, err
	}
	d := &dataset{problem: pr, result: stored.DatasetResult, artifact: artifact}
	for _, file := range stored.Files {
		if file.Rows > 0 {
			d.parts = append(d.parts, file)
		}
	}
	return d, nil
}

// read returns the circuits of one part, with the prefix frozen as it was when
// they were labelled.
func (d *dataset) read(ctx context.Context, part int) ([]labelled, error) {
	rows, err := store.ReadTable[circuitRow](ctx, d.artifact, d.parts[part].Name)
	if err != nil {
		return nil, err
	}
	circuits := make([]labelled, len(rows))
	for i, row := range rows {
		circuits[i].label = row.Label
		if circuits[i].circuit, err = d.space.Parse(row.Circuit); err != nil {
			return nil, fmt.Errorf("%s/%s: row %d: %w", d.dataset, d.parts[part].Name, i+1, err)
		}
	}
	return circuits, nil
}
