package controllers

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
)

func unschedulable(message string) corev1.PodStatus {
	return corev1.PodStatus{Phase: corev1.PodPending, Conditions: []corev1.PodCondition{
		{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: message},
	}}
}

func TestEveryCauseIsNamed(t *testing.T) {
	pods := func(statuses ...corev1.PodStatus) func(*world) {
		return func(w *world) {
			for _, status := range statuses {
				w.addPod(status)
			}
		}
	}
	evicted := exited(exitKilled, "Error", "")
	evicted.Conditions = []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}}
	const noCPU = "0/3 nodes are available: 3 Insufficient cpu. preemption: not helpful"
	for name, c := range map[string]struct {
		happen               func(*world)
		holds, reason, words string
	}{
		"bad image":      {pods(waiting("ImagePullBackOff", "no qdd:typo")), working, v1alpha1.ReasonImageUnavailable, "qdd:typo"},
		"missing Secret": {pods(waiting("CreateContainerConfigError", `secret "s" not found`)), working, v1alpha1.ReasonSecretMissing, `"s"`},
		"other config":   {pods(waiting("CreateContainerConfigError", "runs as root")), working, v1alpha1.ReasonPodStuck, "runs as root"},
		"just starting":  {pods(waiting("ContainerCreating", "")), working, v1alpha1.ReasonRunning, "starting"},
		"no room":        {pods(unschedulable(noCPU)), working, v1alpha1.ReasonUnschedulable, "900m CPU and 1Gi (0/3 nodes are available: 3 Insufficient cpu)"},
		"room for some":  {pods(running(), unschedulable(noCPU)), working, v1alpha1.ReasonRunning, "Insufficient cpu"},
		"unbound claim":  {pods(unschedulable("pod has unbound immediate PersistentVolumeClaims")), working, v1alpha1.ReasonVolumeUnavailable, "unbound"},
		"out of memory":  {pods(exited(exitKilled, "OOMKilled", "")), failed, v1alpha1.ReasonOutOfMemory, memoryField},
		"evicted":        {pods(evicted), working, v1alpha1.ReasonRunning, "starting"},
		"container lost": {pods(exited(exitKilled, "ContainerStatusUnknown", "")), working, v1alpha1.ReasonRunning, "starting"},
		"bad input":      {pods(failedWith(handoff.ExitBadInput, "h.txt:3: odd")), failed, v1alpha1.ReasonInvalidSpec, "h.txt:3"},
		"one crash":      {pods(exited(2, "Error", "panic:\n oops")), working, v1alpha1.ReasonWorkerRestarting, "panic: oops"},
		"too many crashes": {func(w *world) {
			w.addPod(exited(2, "Error", "panic: oops"))
			w.endJob(batchv1.JobFailed)
			w.now = w.now.Add(settleTime)
		}, failed, v1alpha1.ReasonWorkerFailed, v1alpha1.RetryAnnotation},
		"volume on another node": {func(w *world) {
			w.warn(w.addPod(waiting("ContainerCreating", "")), "FailedAttachVolume", "Multi-Attach error")
		}, working, v1alpha1.ReasonVolumeUnavailable, "Multi-Attach"},
		"quota": {func(w *world) {
			w.warn(w.job(), "FailedCreate", `Error creating: pods "p" is forbidden: exceeded quota: q`)
		}, working, v1alpha1.ReasonQuotaExceeded, "exceeded quota: q"},
		"quota since raised": {func(w *world) {
			w.warn(w.job(), "FailedCreate", "exceeded quota: q")
			w.addPod(running())
		}, working, v1alpha1.ReasonRunning, "starting"},
		"Pod Security": {func(w *world) {
			w.warn(w.job(), "FailedCreate", `pods "p" is forbidden: violates PodSecurity`)
		}, working, v1alpha1.ReasonPodRefused, "PodSecurity"},
		"lost node": {func(w *world) {
			pod := w.addPod(running())
			pod.Finalizers = []string{batchv1.JobTrackingFinalizer}
			w.check(w.Update(w.Context(), pod))
			w.check(w.Delete(w.Context(), pod))
			w.now = time.Now().Add(2 * lostAfter)
		}, working, v1alpha1.ReasonPodStuck, "does not answer"},
		"queued": {func(w *world) {
			w.edit(func(s *v1alpha1.CircuitDatasetSpec) { s.Execution.Queue = "night" })
			w.start()
			job := w.job()
			job.Spec.Suspend = new(true)
			w.check(w.Update(w.Context(), job))
		}, working, v1alpha1.ReasonQueued, "night"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.start()
			c.happen(w)
			w.expect(c.holds, c.reason, c.words)
		})
	}
}
