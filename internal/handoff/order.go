// Package handoff is all that the operator and a worker say to each other. The
// operator gives a plan in a ConfigMap and an [Order] in the environment. The
// worker, which has no API token, answers with an exit code and a [Report].
package handoff

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"

	"qdd.dev/qdd/pkg/plan"
)

const (
	// OrderVariable is the environment variable that holds an Order as JSON.
	OrderVariable = "QDD_ORDER"
	// PlanFolder is where the plan's ConfigMap is mounted.
	PlanFolder = "/etc/qdd/plan"
	// PlanFile is that ConfigMap's one key.
	PlanFile = "plan.json.gz"
)

// Order tells each pod of a Job what to do with the plan.
//
// A Job of several pods shares one stage. A Job of one pod runs stage after
// stage, until the plan is finished or a stage is worth more pods than one.
type Order struct {
	// Name is the resource's, under which the artifact is recorded.
	Name string `json:"name"`
	// Pods is the size of the Job, and Parallelism the most that a Job may have.
	Pods        int `json:"pods"`
	Parallelism int `json:"parallelism"`
	// Stage is the index of the stage that several pods share.
	Stage int `json:"stage"`
	// Memory is the bytes that state vectors may fill.
	Memory int64 `json:"memory"`
}

// Covers reports whether the Job's pods work on a stage.
func (o Order) Covers(stage plan.Stage) bool {
	if o.Pods > 1 {
		return stage.Index == o.Stage
	}
	return min(stage.Pods, o.Parallelism) <= 1
}

// PackPlan compresses a plan, whose Hamiltonian could otherwise overfill a ConfigMap.
func PackPlan(p *plan.Plan) ([]byte, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(zipper).Encode(p), zipper.Close())
	return packed.Bytes(), err
}

// UnpackPlan is the inverse of PackPlan.
func UnpackPlan(packed io.Reader) (*plan.Plan, error) {
	text, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	var p plan.Plan
	return &p, json.NewDecoder(text).Decode(&p)
}
