//go:build scale

package scale

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
	"qdd.dev/qdd/pkg/plan"
)

const (
	hugeName   = "dataset-0"
	hugeShards = 10_000
)

// standIn ends every Job as its controller, its kubelets and its workers would.
func standIn(m ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(m).For(&batchv1.Job{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		WithOptions(controller.Options{MaxConcurrentReconciles: 8}).
		Complete(reconcile.AsReconciler(m.GetClient(), reconcile.ObjectReconciler[*batchv1.Job](jobRunner{m.GetClient()})))
}

type jobRunner struct{ client.Client }

func (r jobRunner) Reconcile(ctx context.Context, job *batchv1.Job) (reconcile.Result, error) {
	var order handoff.Order
	if err := json.Unmarshal([]byte(job.Spec.Template.Spec.Containers[0].Env[0].Value), &order); err != nil {
		return reconcile.Result{}, err
	}
	for index := range order.Pods {
		if err := r.runPod(ctx, job, index, report(order, index)); err != nil {
			return reconcile.Result{}, err
		}
	}
	now := metav1.Now()
	job.Status = batchv1.JobStatus{StartTime: &now, CompletionTime: &now, Succeeded: int32(order.Pods)}
	for _, kind := range []batchv1.JobConditionType{batchv1.JobSuccessCriteriaMet, batchv1.JobComplete} {
		job.Status.Conditions = append(job.Status.Conditions, batchv1.JobCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: now})
	}
	return reconcile.Result{}, client.IgnoreNotFound(r.Status().Update(ctx, job))
}

func (r jobRunner) runPod(ctx context.Context, job *batchv1.Job, index int, report handoff.Report) error {
	pod := &corev1.Pod{ObjectMeta: job.Spec.Template.ObjectMeta, Spec: *job.Spec.Template.Spec.DeepCopy()}
	pod.Namespace, pod.GenerateName = job.Namespace, fmt.Sprintf("%s-%d-", job.Name, index)
	if err := ctrl.SetControllerReference(job, pod, r.Scheme()); err != nil {
		return err
	}
	if err := r.Create(ctx, pod); err != nil {
		return err
	}
	message, err := report.Encode()
	if err != nil {
		return err
	}
	pod.Status.Phase = corev1.PodSucceeded
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{
		Name: "worker", State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Message: string(message)}},
	}}
	return r.Status().Update(ctx, pod)
}

// report is what a worker says. One pod finishes a small dataset. The huge one is
// shared among many, of which the last finds it finished.
func report(order handoff.Order, index int) handoff.Report {
	answer := &plan.Answer{Summary: v1alpha1.Summary{
		Labels: 10_000, BestEnergy: new(-6.912345678901234), MeanFieldEnergy: new(-6.912345678901234), GroundEnergy: new(-7.296229810558757),
		BestCircuit: strings.Repeat("RY=0=nop=0.123456789012345@", 40),
	}}
	if order.Name == hugeName && (order.Pods == 1 || index < order.Pods-1) {
		answer.Stage = &plan.Stage{Name: "label", Shards: hugeShards, Done: index * hugeShards / order.Pods, Pods: hugeShards}
	}
	return handoff.Report{Answer: answer}
}
