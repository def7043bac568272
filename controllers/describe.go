package controllers

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
)

// lostAfter is how long a pod may outlast its grace period before its node is blamed.
const lostAfter = time.Minute

// describe says what an unfinished Job is doing, or what holds it up. None of
// those obstacles fails a Job, so without this the resource would hang in silence.
func describe(resource v1alpha1.Resource, a attempt, reports []handoff.Report, now time.Time) verdict {
	if outage := a.storeOutage(); outage != undecided {
		return outage
	}
	if queue := resource.Execution().Queue; a.job.Spec.Suspend != nil && *a.job.Spec.Suspend {
		if queue == "" {
			return reconciling(v1alpha1.ReasonQueued, "the Job %s has been suspended: delete it to go on", a.job.Name)
		}
		return reconciling(v1alpha1.ReasonQueued, "waiting for the queue %s to admit the Job %s: kubectl get workloads says why", queue, a.job.Name)
	}
	obstacle, moving := a.obstacle(now)
	if obstacle != undecided && moving == 0 {
		return obstacle
	}
	// A new pod is no sign that the store is back, until it has reported.
	if last := lastVerdict(resource, v1alpha1.ConditionReconciling); last.reason == v1alpha1.ReasonStoreUnavailable && len(reports) == 0 {
		return last
	}
	doing := "starting"
	if p := resource.State().Progress; p.Stage != "" {
		doing = fmt.Sprintf("%s: %d of %d shards done", p.Stage, p.Done, p.Shards)
	}
	if len(reports) == 1 && reports[0].Note != "" {
		doing += ", " + reports[0].Note
	}
	if obstacle != undecided {
		doing += fmt.Sprintf("; only %d of %d pods can run, as %s", moving, a.order.Pods, obstacle.message)
	}
	return reconciling(v1alpha1.ReasonRunning, "%s", doing)
}

// obstacle returns what holds up any of the Job's pods, and counts those that it does not.
func (a attempt) obstacle(now time.Time) (obstacle verdict, moving int) {
	accounted := 0
	for _, pod := range a.pods {
		if pod.Status.Phase == corev1.PodFailed {
			continue
		}
		accounted++
		if v := a.podObstacle(&pod, now); v != undecided {
			obstacle = cmp.Or(obstacle, v)
		} else if pod.Status.Phase != corev1.PodSucceeded {
			moving++
		}
	}
	if obstacle != undecided || accounted >= a.order.Pods || !a.endTime().IsZero() {
		return obstacle, moving
	}
	// A refusal matters only if no pod has been created since.
	if w := a.warnings[a.job.Name]; w.Reason == "FailedCreate" && (len(a.pods) == 0 || !w.LastTimestamp.Before(&a.pods[0].CreationTimestamp)) {
		return refused(w.Message), moving
	}
	if pod, end := a.lastCrash(); pod != nil {
		return reconciling(v1alpha1.ReasonWorkerRestarting, "the pod %s will be replaced, having ended with: %s", pod.Name, lastWords(end)), moving
	}
	return undecided, moving
}

// refused describes the API server's refusal of a Job, a pod or a plan.
func refused(message string) verdict {
	if _, cause, ok := strings.Cut(message, "is forbidden: "); ok {
		message = cause // What goes before it names a pod, and so changes at every try.
	}
	if strings.Contains(message, "exceeded quota") || strings.Contains(message, "failed quota") {
		return reconciling(v1alpha1.ReasonQuotaExceeded, "%s: raise the namespace's ResourceQuota, or fit spec.execution.resources to it", message)
	}
	return reconciling(v1alpha1.ReasonPodRefused, "the cluster refuses the worker (%s): change spec.execution, the chart's values or that rule", message)
}

// podObstacle returns what keeps a pod from running.
func (a attempt) podObstacle(pod *corev1.Pod, now time.Time) verdict {
	const volumeCure = "make the store's claim exist and bind; more than one node needs a ReadWriteMany volume or a bucket"
	if gone := pod.DeletionTimestamp; gone != nil && now.Sub(gone.Time) > lostAfter {
		return reconciling(v1alpha1.ReasonPodStuck, "the node %s does not answer for the pod %s: mend or delete the node, or delete the Job", pod.Spec.NodeName, pod.Name)
	}
	if pod.Status.Phase != corev1.PodPending {
		return undecided
	}
	if c := podCondition(pod, corev1.PodScheduled); c.Reason == corev1.PodReasonUnschedulable {
		cause, _, _ := strings.Cut(c.Message, " preemption:")
		cause = strings.TrimRight(strings.TrimSuffix(cause, "no new claims to deallocate,"), ". ")
		if strings.Contains(strings.ToLower(cause), "persistentvolumeclaim") {
			return reconciling(v1alpha1.ReasonVolumeUnavailable, "the store's volume is not ready (%s): %s", cause, volumeCure)
		}
		requests := a.size().Requests
		return reconciling(v1alpha1.ReasonUnschedulable, "no node can now take a worker of %s CPU and %s (%s): wait for room, or change resources, nodeSelector or tolerations in spec.execution",
			requests.Cpu(), requests.Memory(), cause)
	}
	waiting, warning := cmp.Or(workerState(pod).Waiting, &corev1.ContainerStateWaiting{}), a.warnings[pod.Name]
	switch {
	case strings.Contains(waiting.Reason, "Image"):
		return reconciling(v1alpha1.ReasonImageUnavailable, "the worker's image cannot be had (%s): push or load it, or correct the chart's values under image", cmp.Or(waiting.Message, waiting.Reason))
	case waiting.Reason == "CreateContainerConfigError" && strings.HasPrefix(waiting.Message, "secret "):
		return reconciling(v1alpha1.ReasonSecretMissing, "%s: create it in this namespace, with the store's URL in the key QDD_STORE", waiting.Message)
	case waiting.Message != "":
		return reconciling(v1alpha1.ReasonPodStuck, "the worker cannot start (%s): see kubectl describe pod %s", waiting.Message, pod.Name)
	case warning.Reason == "FailedMount" || warning.Reason == "FailedAttachVolume":
		return reconciling(v1alpha1.ReasonVolumeUnavailable, "a volume cannot be mounted (%s): %s", warning.Message, volumeCure)
	case warning.Reason == "FailedCreatePodSandBox":
		return reconciling(v1alpha1.ReasonPodStuck, "the node %s cannot start the pod (%s): mend the node, or delete the pod", pod.Spec.NodeName, warning.Message)
	}
	return undecided
}
