package plan

import "qdd.dev/qdd/api/v1alpha1"

// Stage is a set of shards that can be computed in any order, and at once.
type Stage struct {
	// Index counts the plan's stages from 0.
	Index int `json:"index"`
	// Name says what the stage does, as a short DNS label such as round-2.
	Name   string `json:"name"`
	Shards int    `json:"shards"`
	// Done counts the shards that are already stored.
	Done int `json:"done"`
	// Pods is the most pods that the stage's work is worth starting.
	Pods int `json:"pods"`
}

// Answer is what the task advance says of a plan.
type Answer struct {
	// Stage is what to run next. It is nil once the result is published.
	Stage   *Stage           `json:"stage,omitempty"`
	Summary v1alpha1.Summary `json:"summary"`
}
