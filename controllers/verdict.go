package controllers

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
)

// maxMessage keeps a message within the 1 kB of an event, and a status under 4 kB.
const maxMessage = 800

// verdict is the state of a resource, as its conditions will give it.
type verdict struct {
	// holds is the one condition that is true, if any is.
	holds           string
	reason, message string
	// recheck, unless zero, is when to look again even if nothing happens.
	recheck time.Duration
}

var (
	undecided = verdict{}
	suspended = verdict{reason: v1alpha1.ReasonSuspended, message: "the finished shards are kept: unset spec.execution.suspend to go on"}
)

func newVerdict(holds, reason, format string, args ...any) verdict {
	return verdict{holds: holds, reason: reason, message: handoff.Shorten(fmt.Sprintf(format, args...), maxMessage)}
}

// reconciling describes work that is going on, or that will once its obstacle is gone.
func reconciling(reason, format string, args ...any) verdict {
	return newVerdict(v1alpha1.ConditionReconciling, reason, format, args...)
}

// stalled describes work that has failed.
func stalled(reason, format string, args ...any) verdict {
	return newVerdict(v1alpha1.ConditionStalled, reason, format, args...)
}

func finished(status *v1alpha1.Status) verdict {
	return newVerdict(v1alpha1.ConditionReady, v1alpha1.ReasonFinished, "stored as %s", status.Artifact)
}

// lastVerdict returns the reason and message that a resource has now.
func lastVerdict(resource v1alpha1.Resource, holds string) verdict {
	ready := readyCondition(resource)
	return verdict{holds: holds, reason: ready.Reason, message: ready.Message}
}

func (v verdict) recheckIn(wait time.Duration) verdict {
	v.recheck = wait
	return v
}

func (v verdict) applyTo(resource v1alpha1.Resource, now time.Time) {
	status := resource.State()
	status.ObservedGeneration = resource.GetGeneration()
	for _, kind := range []string{v1alpha1.ConditionReady, v1alpha1.ConditionReconciling, v1alpha1.ConditionStalled} {
		c := metav1.Condition{
			Type: kind, Status: metav1.ConditionFalse, Reason: v.reason,
			ObservedGeneration: status.ObservedGeneration, LastTransitionTime: metav1.NewTime(now),
		}
		if kind == v.holds {
			c.Status = metav1.ConditionTrue
		}
		if kind == v.holds || kind == v1alpha1.ConditionReady {
			c.Message = v.message
		}
		meta.SetStatusCondition(&status.Conditions, c)
	}
}

func (v verdict) eventType() string {
	switch v.reason {
	case v1alpha1.ReasonFinished, v1alpha1.ReasonSuspended, v1alpha1.ReasonRunning, v1alpha1.ReasonQueued, v1alpha1.ReasonWaitingForInput:
		return corev1.EventTypeNormal
	}
	return corev1.EventTypeWarning
}

// readyCondition returns the zero Condition for a resource that has none yet.
func readyCondition(resource v1alpha1.Resource) metav1.Condition {
	if c := meta.FindStatusCondition(resource.State().Conditions, v1alpha1.ConditionReady); c != nil {
		return *c
	}
	return metav1.Condition{}
}

// isObserved reports whether a resource's status describes its current spec.
func isObserved(resource v1alpha1.Resource) bool {
	return resource.State().ObservedGeneration == resource.GetGeneration()
}

func isReady(resource v1alpha1.Resource) bool {
	return isObserved(resource) && readyCondition(resource).Status == metav1.ConditionTrue
}

func isStalled(resource v1alpha1.Resource) bool {
	return meta.IsStatusConditionTrue(resource.State().Conditions, v1alpha1.ConditionStalled)
}
