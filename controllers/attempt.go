package controllers

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
	"qdd.dev/qdd/pkg/plan"
)

const (
	// settleTime is how long after a Job's end its pods' reports may still be on
	// their way to the cache. A report that is lost costs one more pod.
	settleTime = 3 * time.Second
	// exitKilled is the exit code of a process that got SIGKILL.
	exitKilled = 128 + 9

	retryAdvice = "to try again, run kubectl annotate with --overwrite " + v1alpha1.RetryAnnotation + "=<a new value>"
)

// attempt is all that the cluster shows of one Job. It is read-only.
type attempt struct {
	job   *batchv1.Job
	order handoff.Order
	// pods is sorted with the newest first.
	pods []corev1.Pod
	// warnings maps the name of the Job, or of a pending pod, to its latest warning.
	warnings map[string]corev1.Event
}

func (r *reconciler) observe(ctx context.Context, job *batchv1.Job, order handoff.Order) (attempt, error) {
	var pods corev1.PodList
	if err := r.client.List(ctx, &pods, ownedBy(job)...); err != nil {
		return attempt{}, err
	}
	slices.SortFunc(pods.Items, func(a, b corev1.Pod) int {
		return cmp.Or(b.CreationTimestamp.Compare(a.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	a := attempt{job: job, order: order, pods: pods.Items, warnings: map[string]corev1.Event{}}
	waiting := []metav1.Object{job}
	for i, pod := range a.pods {
		if pod.Status.Phase == corev1.PodPending && pod.Spec.NodeName != "" {
			waiting = append(waiting, &a.pods[i])
		}
	}
	for _, object := range waiting {
		var events corev1.EventList
		if err := r.client.List(ctx, &events, ownedBy(object)...); err != nil {
			return attempt{}, err
		}
		if len(events.Items) > 0 {
			a.warnings[object.GetName()] = slices.MaxFunc(events.Items, func(a, b corev1.Event) int {
				return cmp.Or(a.LastTimestamp.Compare(b.LastTimestamp.Time), cmp.Compare(a.Name, b.Name))
			})
		}
	}
	return a, nil
}

// conclusion returns a worker's answer that leaves nothing for this Job to do, or nil.
func (a attempt) conclusion() (next *plan.Answer) {
	for _, pod := range a.pods {
		end := workerState(&pod).Terminated
		if end == nil || end.ExitCode != 0 {
			continue
		}
		report, _ := handoff.Decode(end.Message)
		switch answer := report.Answer; {
		case answer == nil:
		case answer.Stage == nil:
			return answer
		case !a.order.Covers(*answer.Stage) && (next == nil || answer.Stage.Index > next.Stage.Index):
			next = answer
		}
	}
	return next
}

// failure returns why the Job's work should not be tried again, if that is so.
func (a attempt) failure(now time.Time) verdict {
	for _, pod := range a.pods {
		switch end := ownFault(&pod); {
		case end == nil:
		case end.ExitCode == handoff.ExitBadInput:
			return stalled(v1alpha1.ReasonInvalidSpec, "%s", lastWords(end))
		case end.ExitCode == handoff.ExitFailure:
			return stalled(v1alpha1.ReasonWorkerFailed, "%s", lastWords(end))
		// A runtime can miss the kernel's notice, and nothing else kills a worker unasked.
		case end.Reason == "OOMKilled" || end.ExitCode == exitKilled || strings.Contains(end.Message, "OOM-killed"):
			return stalled(v1alpha1.ReasonOutOfMemory, "a worker was killed at its memory limit of %s: raise %s to go on from the finished shards",
				a.size().Limits.Memory(), memoryField)
		}
	}
	failed := jobCondition(a.job, batchv1.JobFailed)
	if failed == nil || a.storeOutage() != undecided || now.Sub(a.endTime()) < settleTime {
		return undecided
	}
	cause := "its pods were deleted or lost"
	if pod, end := a.lastCrash(); pod != nil {
		cause = "the pod " + pod.Name + " ended with: " + lastWords(end)
	}
	return stalled(v1alpha1.ReasonWorkerFailed, "the Job failed (%s), and %s; %s", failed.Reason, cause, retryAdvice)
}

// storeOutage returns why a pod could not use the store, if one could not.
func (a attempt) storeOutage() verdict {
	for _, pod := range a.pods {
		if end := ownFault(&pod); end != nil && end.ExitCode == handoff.ExitStore {
			return reconciling(v1alpha1.ReasonStoreUnavailable, "%s; this is tried again until it works", lastWords(end))
		}
	}
	return undecided
}

func (a attempt) lastCrash() (*corev1.Pod, *corev1.ContainerStateTerminated) {
	for _, pod := range a.pods {
		if end := ownFault(&pod); end != nil {
			return &pod, end
		}
	}
	return nil, nil
}

func (a attempt) size() *corev1.ResourceRequirements {
	return &a.job.Spec.Template.Spec.Containers[0].Resources
}

// endTime returns when the Job completed or failed, or zero if it has not.
func (a attempt) endTime() time.Time {
	if c := cmp.Or(jobCondition(a.job, batchv1.JobComplete), jobCondition(a.job, batchv1.JobFailed)); c != nil {
		return c.LastTransitionTime.Time
	}
	return time.Time{}
}

// ownFault returns how a worker failed, unless it was evicted or deleted.
func ownFault(pod *corev1.Pod) *corev1.ContainerStateTerminated {
	end := workerState(pod).Terminated
	if end == nil || end.ExitCode == 0 || pod.DeletionTimestamp != nil || podCondition(pod, corev1.DisruptionTarget).Status == corev1.ConditionTrue {
		return nil
	}
	if end.Reason == "ContainerStatusUnknown" { // The kubelet makes up exitKilled for a container that it lost.
		return nil
	}
	return end
}

// lastWords returns a worker's error, or the end of its log if it left no report.
func lastWords(end *corev1.ContainerStateTerminated) string {
	if report, ok := handoff.Decode(end.Message); ok {
		return report.Error
	}
	return cmp.Or(strings.Join(strings.Fields(end.Message), " "), end.Reason)
}

// workerState ignores any sidecar that the cluster has added.
func workerState(pod *corev1.Pod) corev1.ContainerState {
	for _, c := range pod.Status.ContainerStatuses {
		if c.Name == workerContainer {
			return c.State
		}
	}
	return corev1.ContainerState{}
}

func podCondition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, c := range pod.Status.Conditions {
		if c.Type == kind {
			return c
		}
	}
	return corev1.PodCondition{}
}

// jobCondition returns a condition if it is true, and otherwise nil.
func jobCondition(job *batchv1.Job, kind batchv1.JobConditionType) *batchv1.JobCondition {
	for _, c := range job.Status.Conditions {
		if c.Type == kind && c.Status == corev1.ConditionTrue {
			return &c
		}
	}
	return nil
}

// ownedBy selects an object's children, or its events, without copying them.
func ownedBy(owner metav1.Object) []client.ListOption {
	return []client.ListOption{client.InNamespace(owner.GetNamespace()), client.MatchingFields{ownerIndex: string(owner.GetUID())}, client.UnsafeDisableDeepCopy}
}
