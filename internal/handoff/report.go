package handoff

import (
	"encoding/json"
	"strings"

	"qdd.dev/qdd/pkg/plan"
)

// A worker's exit codes, after sysexits.h. None is 2, with which the Go runtime
// ends a panic, or a signal that comes before main.
const (
	// ExitCrash is any other error. Kubernetes tries the pod again.
	ExitCrash = 1
	// ExitBadInput and ExitFailure would come again, so they stall the resource.
	ExitBadInput = 65
	ExitFailure  = 70
	// ExitStore means that the store is unavailable. The operator tries for ever.
	ExitStore = 75
)

const (
	// maxReport is what the kubelet keeps of a termination message.
	maxReport = 4096
	// These keep a status under 4 kB.
	maxCircuit = 1200
	maxText    = 600
)

// Report is what a worker knows of its plan. It logs one as a line of JSON as it
// goes, and leaves the last as its termination message.
type Report struct {
	// Answer is the latest from advance, or nil if the store has given none.
	Answer *plan.Answer `json:"answer,omitempty"`
	// Found counts the stage's shards that were stored before this pod began.
	Found int `json:"found,omitempty"`
	// Computed counts those that it has added, with fractions for running ones.
	Computed float64 `json:"computed,omitempty"`
	// Note is a few words from the running shard.
	Note  string `json:"note,omitempty"`
	Error string `json:"error,omitempty"`
}

// Encode returns the report as one line that fits a termination message. A long
// circuit is left out whole, since a part of one would be another circuit.
func (r Report) Encode() ([]byte, error) {
	r.Note, r.Error = Shorten(r.Note, maxText/6), Shorten(r.Error, maxText)
	if r.Answer != nil {
		answer := *r.Answer
		if len(answer.Summary.BestCircuit) > maxCircuit {
			answer.Summary.BestCircuit = ""
		}
		r.Answer = &answer
	}
	line, err := json.Marshal(r)
	if len(line) >= maxReport { // An error made of characters that JSON escapes.
		line, err = json.Marshal(Report{Error: r.Error})
	}
	return append(line, '\n'), err
}

// Decode returns the report in a line, or false if it holds something else.
func Decode(line string) (Report, bool) {
	var r Report
	err := json.Unmarshal([]byte(line), &r)
	return r, err == nil
}

// Shorten returns at most limit bytes of text. It drops the middle, because a
// message starts with its cause and ends with its cure.
func Shorten(text string, limit int) string {
	const gap = " … "
	if len(text) <= limit {
		return text
	}
	half := (limit - len(gap)) / 2
	return strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], "")
}
