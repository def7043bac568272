package controllers

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
	"qdd.dev/qdd/pkg/plan"
)

// sampledPods is the most running pods of a Job whose logs are read. The shards
// of the others are counted when they end.
const sampledPods = 16

// logReader returns the last line of a running worker's log, or "" if that
// cannot be had at once. Only the display of progress depends on it.
type logReader func(ctx context.Context, pod *corev1.Pod) string

// newLogReader reads each pod's log at most once a poll, and bounds the load that
// all of them put on the API server.
func newLogReader(pods corev1client.PodsGetter) logReader {
	lines, budget := cache.NewExpiring(), rate.NewLimiter(10, 50)
	return func(ctx context.Context, pod *corev1.Pod) string {
		if line, ok := lines.Get(pod.UID); ok {
			return line.(string)
		}
		if !budget.Allow() {
			return ""
		}
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		options := corev1.PodLogOptions{Container: workerContainer, TailLines: new(int64(1)), LimitBytes: new(int64(4096))}
		line, _ := pods.Pods(pod.Namespace).GetLogs(pod.Name, &options).DoRaw(ctx)
		lines.Set(pod.UID, string(line), pollInterval-time.Second)
		return string(line)
	}
}

// reports returns the latest word of each pod that has found a stage in the store.
func (r *reconciler) reports(ctx context.Context, a attempt) (reports []handoff.Report) {
	// One kubelet that does not answer must not hold up the resource for long.
	ctx, cancel := context.WithTimeout(ctx, pollInterval)
	defer cancel()
	sampled := 0
	for _, pod := range a.pods {
		line := ""
		if state := workerState(&pod); state.Terminated != nil {
			line = state.Terminated.Message
		} else if state.Running != nil && sampled < sampledPods {
			line = r.logs(ctx, &pod)
			sampled++
		}
		if report, _ := handoff.Decode(line); report.Answer != nil && report.Answer.Stage != nil {
			reports = append(reports, report)
		}
	}
	return reports
}

// recordProgress adds up what the pods have done of the latest stage.
func recordProgress(status *v1alpha1.Status, reports []handoff.Report) {
	if len(reports) == 0 {
		return
	}
	latest := reports[0].Answer
	for _, report := range reports {
		if report.Answer.Stage.Index > latest.Stage.Index {
			latest = report.Answer
		}
	}
	stage := *latest.Stage
	// Each of these is a lower bound: what one pod saw in the store, and what the
	// first pod found there plus what all have computed since.
	seen, found, computed := 0, stage.Shards, 0.0
	for _, report := range reports {
		if report.Answer.Stage.Index == stage.Index {
			seen, found, computed = max(seen, report.Answer.Stage.Done), min(found, report.Found), computed+report.Computed
		}
	}
	if status.Progress.Stage == stage.Name {
		seen = max(seen, int(status.Progress.Done))
	}
	status.Progress = newProgress(stage, min(stage.Shards, max(seen, found+int(computed))))
	recordSummary(status, latest.Summary)
}

func newProgress(stage plan.Stage, done int) v1alpha1.Progress {
	return v1alpha1.Progress{
		Stage: stage.Name, Shards: int32(stage.Shards), Done: int32(done),
		Text: fmt.Sprintf("%s:%d/%d", stage.Name, done, stage.Shards),
	}
}

// recordSummary keeps the last figures through a stage that has none of its own.
func recordSummary(status *v1alpha1.Status, summary v1alpha1.Summary) {
	if summary != (v1alpha1.Summary{}) {
		status.Summary = summary
	}
}
