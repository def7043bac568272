package controllers

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"qdd.dev/qdd/api/v1alpha1"
)

// step moves on to a new Job, in which one pod asks the store what is next.
func step(status *v1alpha1.Status) {
	c := &status.Cursor
	c.Step++
	c.Stage, c.Pods, c.FailedJob = 0, 0, ""
}

// restart forgets what the operator knew of the work. The store forgets nothing.
func restart(status *v1alpha1.Status) {
	step(status)
	status.Progress, status.StartTime, status.CompletionTime = v1alpha1.Progress{}, nil, nil
	status.Cursor.StoreFailures = 0
}

// forgetFailure lets a stalled resource run again.
func forgetFailure(status *v1alpha1.Status) {
	if status.Cursor.FailedJob != "" {
		step(status)
	}
}

// pause gives up the resource's Job, for a reason that lies outside it.
func pause(status *v1alpha1.Status, why verdict) verdict {
	forgetFailure(status)
	status.Job, status.StartTime = "", nil
	return why
}

func retryDigest(resource v1alpha1.Resource) string {
	if value, ok := resource.GetAnnotations()[v1alpha1.RetryAnnotation]; ok {
		return digest(value)
	}
	return resource.State().Cursor.Retry // Removing the annotation asks for nothing.
}

// digest returns 40 bits of the SHA-256 of some values' JSON. It only has to tell
// apart the states of one resource.
func digest(values ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(values) // Strings, numbers and API types always encode.
	return hex.EncodeToString(hash.Sum(nil)[:5])
}
