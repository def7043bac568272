package controllers

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
	"qdd.dev/qdd/pkg/plan"
)

const (
	ready   = v1alpha1.ConditionReady
	working = v1alpha1.ConditionReconciling
	failed  = v1alpha1.ConditionStalled
)

func (w *world) start() { w.Helper(); w.expect(working, v1alpha1.ReasonRunning) }

func (w *world) finish() {
	w.Helper()
	w.addPod(answered(nil))
	w.expect(ready, v1alpha1.ReasonFinished)
}

func TestStagesRunToTheEnd(t *testing.T) {
	w := newWorld(t)
	w.start()
	stage := plan.Stage{Name: "label", Shards: 10_000, Pods: 500}
	w.addPod(answered(&stage))
	w.expect(working, v1alpha1.ReasonRunning, "label: 0 of 10000")
	shared := w.job()
	if pods := *shared.Spec.Completions; pods != 4 {
		t.Errorf("the stage has %d pods, want the parallelism of 4", pods)
	}

	w.addPod(running())
	w.addPod(running())
	w.addPod(exited(0, "Completed", line(handoff.Report{Answer: &plan.Answer{Stage: &stage}, Computed: 2500})))
	w.logLine = line(handoff.Report{Answer: &plan.Answer{Stage: &stage}, Computed: 100.5})
	w.expect(working, v1alpha1.ReasonRunning, "2701 of 10000")
	if w.job().Name != shared.Name || *w.dataset.Status.Summary.BestEnergy != -7 {
		t.Errorf("progress changed the Job or lost the summary: %+v", w.dataset.Status)
	}

	w.finish()
	w.expectNoJob()
	version := w.dataset.ResourceVersion
	w.expect(ready, v1alpha1.ReasonFinished)
	if w.dataset.ResourceVersion != version {
		t.Error("an idle resource was written")
	}
	close(w.events.Events)
	var events []string
	for event := range w.events.Events {
		events = append(events, event)
	}
	if diff := cmp.Diff([]string{"Normal Running starting", "Normal Finished stored as " + w.dataset.Status.Artifact}, events); diff != "" {
		t.Error(diff)
	}
}

func TestLostAnswerIsAskedAgain(t *testing.T) {
	w := newWorld(t)
	w.start()
	first := w.job().Name
	w.endJob(batchv1.JobComplete)
	w.start()
	if w.job().Name != first {
		t.Error("the pods had no time to reach the cache")
	}
	w.now = w.now.Add(settleTime)
	w.start()
	if w.job().Name == first {
		t.Error("no new Job asks again")
	}
}

func TestStoreIsRetriedForEver(t *testing.T) {
	w := newWorld(t)
	w.start()
	for _, seconds := range []time.Duration{5, 10, 20, 30, 30, 30, 30} {
		job := w.job().Name
		w.addPod(failedWith(handoff.ExitStore, "no bucket"))
		w.endJob(batchv1.JobFailed)
		for _, wait := range []time.Duration{seconds - 1, 1} {
			w.now = w.now.Add(wait * time.Second)
			w.expect(working, v1alpha1.ReasonStoreUnavailable, "no bucket")
			if replaced := w.job().Name != job; replaced != (wait == 1) {
				t.Fatalf("with a backoff of %d s, replaced is %v after another %d s", seconds, replaced, wait)
			}
		}
	}
	w.finish()
}

func TestFailureLastsUntilTheUserActs(t *testing.T) {
	for name, act := range map[string]func(*world){
		"retry": func(w *world) {
			w.dataset.Annotations = map[string]string{v1alpha1.RetryAnnotation: "1"}
			w.check(w.Update(w.Context(), w.dataset))
		},
		"edit": func(w *world) {
			w.edit(func(s *v1alpha1.CircuitDatasetSpec) { s.Execution.Deadline = &metav1.Duration{Duration: time.Hour} })
		},
		"upgrade": func(w *world) {
			var template corev1.PodTemplate
			w.check(w.Get(w.Context(), beside(w.dataset, workerTemplate), &template))
			template.Template.Spec.Containers[0].Image = "mended"
			w.check(w.Update(w.Context(), &template))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.start()
			w.addPod(failedWith(handoff.ExitFailure, "hopeless"))
			w.endJob(batchv1.JobFailed)
			w.expect(failed, v1alpha1.ReasonWorkerFailed, "hopeless")
			w.check(w.Delete(w.Context(), w.job()))
			w.expect(failed, v1alpha1.ReasonWorkerFailed, "hopeless")
			if len(w.jobs()) > 0 {
				t.Error("the failed Job came back")
			}
			act(w)
			w.start()
			w.finish()
		})
	}
}

func TestSuspendStopsTheJobAndTheClock(t *testing.T) {
	w := newWorld(t)
	w.edit(func(s *v1alpha1.CircuitDatasetSpec) { s.Execution.Deadline = &metav1.Duration{Duration: time.Hour} })
	w.start()
	w.edit(func(s *v1alpha1.CircuitDatasetSpec) { s.Execution.Suspend = true })
	w.expect("", v1alpha1.ReasonSuspended)
	w.expectNoJob()
	w.now = w.now.Add(2 * time.Hour)
	w.edit(func(s *v1alpha1.CircuitDatasetSpec) { s.Execution.Suspend = false })
	w.start()
	w.now = w.now.Add(time.Hour)
	w.expect(failed, v1alpha1.ReasonDeadlineExceeded, "1h")
	w.expectNoJob()
}

func TestOnlyANewFingerprintRunsAgain(t *testing.T) {
	w := newWorld(t)
	w.start()
	w.finish()
	w.edit(func(s *v1alpha1.CircuitDatasetSpec) { s.Execution.Parallelism = 9 })
	w.expect(ready, v1alpha1.ReasonFinished)

	const old = "circuitdataset/of-an-earlier-release"
	w.dataset.Status.Artifact = old
	w.check(w.Status().Update(w.Context(), w.dataset))
	w.expect(ready, v1alpha1.ReasonFinished, old)

	w.edit(func(s *v1alpha1.CircuitDatasetSpec) { *s.Size++ })
	w.start()
	if status := w.dataset.Status; status.Summary.BestEnergy != nil || status.CompletionTime != nil {
		t.Errorf("the old result still shows: %+v", status)
	}
}

func TestModelFollowsItsDataset(t *testing.T) {
	w := newWorld(t)
	model := &v1alpha1.EnergyModel{ObjectMeta: named("model")}
	model.Spec.DatasetRef.Name = "data"
	w.create(model)
	expect := func(holds, reason string, words ...string) {
		t.Helper()
		w.expectOf(v1alpha1.KindEnergyModel, model, holds, reason, words...)
	}
	expect(working, v1alpha1.ReasonWaitingForInput)

	w.start()
	w.addPod(failedWith(handoff.ExitBadInput, "bad"))
	w.expect(failed, v1alpha1.ReasonInvalidSpec)
	expect(failed, v1alpha1.ReasonInputFailed, "CircuitDataset/data", v1alpha1.ReasonInvalidSpec)

	w.edit(func(s *v1alpha1.CircuitDatasetSpec) { *s.Size++ })
	w.start()
	expect(working, v1alpha1.ReasonWaitingForInput, "CircuitDataset/data")
	w.finish()
	expect(working, v1alpha1.ReasonRunning)

	w.edit(func(s *v1alpha1.CircuitDatasetSpec) { s.Execution.Parallelism++ })
	expect(working, v1alpha1.ReasonRunning) // An edit that is not yet observed stops nothing.
	w.expect(ready, v1alpha1.ReasonFinished)
	w.addPod(answered(nil))
	expect(ready, v1alpha1.ReasonFinished)

	w.check(w.Delete(w.Context(), w.dataset))
	expect(ready, v1alpha1.ReasonFinished)
	model.Generation++
	w.check(w.Update(w.Context(), model))
	expect(working, v1alpha1.ReasonInputMissing, "spec.datasetRef")
}

func TestHamiltonianFromAConfigMap(t *testing.T) {
	w := newWorld(t)
	w.edit(func(s *v1alpha1.CircuitDatasetSpec) {
		s.Hamiltonian = &v1alpha1.Hamiltonian{ConfigMapKeyRef: &v1alpha1.ConfigMapKeyRef{Name: "problem", Key: "h"}}
	})
	w.expect(working, v1alpha1.ReasonInputMissing, "problem")
	configMap := &corev1.ConfigMap{ObjectMeta: named("problem"), Data: map[string]string{"other": "1.0 [Z0]"}}
	w.create(configMap)
	w.expect(failed, v1alpha1.ReasonInvalidSpec, `key "h"`)

	utf16 := "\xff\xfe" + strings.Join(strings.Split("1.0 [Z0 X2]", ""), "\x00") + "\x00"
	configMap.BinaryData = map[string][]byte{"h": []byte(utf16)}
	w.check(w.Update(w.Context(), configMap))
	w.start()
	if qubits := w.dataset.Status.Qubits; qubits != 3 {
		t.Errorf("read %d qubits, want 3", qubits)
	}
}

func TestRefusedJob(t *testing.T) {
	w := newWorld(t)
	w.refusal = apierrors.NewForbidden(batchv1.Resource("jobs"), "job", errors.New("exceeded quota: few, requested: count/jobs.batch=1"))
	w.expect(working, v1alpha1.ReasonQuotaExceeded, "count/jobs.batch")
	w.refusal = nil
	w.start()
	w.check(w.Delete(w.Context(), &corev1.PodTemplate{ObjectMeta: named(workerTemplate)}))
	w.expect(working, v1alpha1.ReasonNamespaceNotSetUp, "add lab")
}

func TestStatusStaysSmall(t *testing.T) {
	w := newWorld(t)
	w.start()
	figure := new(-1.2345678901234567e-100)
	w.addPod(exited(0, "Completed", line(handoff.Report{Answer: &plan.Answer{
		Stage:   &plan.Stage{Name: "label", Shards: 10_000, Pods: 10_000},
		Summary: v1alpha1.Summary{BestCircuit: strings.Repeat("H", 1200), BestEnergy: figure, MeanFieldEnergy: figure, GroundEnergy: figure},
	}})))
	w.start()
	w.addPod(waiting("ErrImagePull", strings.Repeat("long ", 10_000)))
	w.expect(working, v1alpha1.ReasonImageUnavailable, "load it")
	if text, _ := json.Marshal(w.dataset.Status); len(text) >= 4000 || w.dataset.Status.Summary.BestCircuit == "" {
		t.Errorf("the status has %d bytes: %s", len(text), text)
	}
}

// The reconciler must not act on a version that its own write has replaced.
func TestStaleCacheRecreatesNothing(t *testing.T) {
	w := newWorld(t)
	w.start()
	stale, cache := w.dataset.DeepCopy(), w.Client.(client.WithWatch)
	r := w.newReconciler(v1alpha1.KindCircuitDataset)
	request := reconcile.Request{NamespacedName: client.ObjectKeyFromObject(stale)}
	w.addPod(answered(nil))
	_, err := r.Reconcile(t.Context(), request)
	w.check(err)

	r.client = interceptor.NewClient(cache, interceptor.Funcs{
		Get: func(ctx context.Context, c client.WithWatch, key client.ObjectKey, o client.Object, _ ...client.GetOption) error {
			if dataset, ok := o.(*v1alpha1.CircuitDataset); ok {
				stale.DeepCopyInto(dataset)
				return nil
			}
			return c.Get(ctx, key, o)
		},
	})
	_, err = r.Reconcile(t.Context(), request)
	w.check(err)
	w.expectNoJob()
}
