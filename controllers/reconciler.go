// Package controllers runs qdd's resources as Indexed Jobs.
//
// One reconciler serves every kind. It plans a resource, keeps at most one Job
// for it, and turns what the Job's pods report into status. It never opens the
// store, which alone says what is done: so a Job that is lost, or that runs
// twice, costs time and nothing else.
package controllers

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"qdd.dev/qdd/api/v1alpha1"
)

// reconciler runs the resources of one kind.
type reconciler struct {
	kind string
	// client reads from the cache. live reads from the API server, for the
	// content of ConfigMaps, which is not cached.
	client client.Client
	live   client.Reader
	events events.EventRecorder
	logs   logReader
	now    func() time.Time

	// plans spares a large Hamiltonian from being parsed at each pod's event.
	plans *lru.Cache
	// replaced maps a resource's name to the version that our last write replaced.
	replaced sync.Map
}

// Reconcile decides, writes status once, and only then deletes anything.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	resource := v1alpha1.New(r.kind)
	if err := r.client.Get(ctx, request.NamespacedName, resource); err != nil {
		r.replaced.Delete(request.NamespacedName)
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	// A cache that lags our own write would bring back the previous Job. The
	// write's event will call again.
	if old, _ := r.replaced.Load(request.NamespacedName); old == resource.GetResourceVersion() || resource.GetDeletionTimestamp() != nil {
		return reconcile.Result{}, nil
	}
	before := resource.DeepCopyObject().(v1alpha1.Resource)
	v, err := r.decide(ctx, resource)
	if err != nil {
		v = reconciling(v1alpha1.ReasonAPIError, "the operator's request failed, and will be tried again: %v", err)
	}
	if v == undecided {
		return reconcile.Result{}, nil
	}
	v.applyTo(resource, r.now())
	if err := r.writeStatus(ctx, before, resource, v); err != nil {
		if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
			err = nil // The newer version has an event of its own.
		}
		return reconcile.Result{}, err
	}
	if err == nil {
		err = r.cleanUp(ctx, resource)
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: v.recheck}, nil
}

// decide moves a resource on. It changes the status in memory only.
func (r *reconciler) decide(ctx context.Context, resource v1alpha1.Resource) (verdict, error) {
	status := resource.State()
	in, blocked, err := r.findInputs(ctx, resource)
	switch {
	case err != nil:
		return undecided, err
	case blocked.reason == v1alpha1.ReasonInputMissing && isReady(resource):
		return finished(status), nil // A result outlives the resources that it came from.
	case blocked == inputUnobserved && isObserved(resource):
		return undecided, nil // Most edits change no artifact, so do not stop work for one yet.
	case blocked != undecided:
		return pause(status, blocked), nil
	}
	if retry := retryDigest(resource); retry != status.Cursor.Retry {
		restart(status)
		status.Cursor.Retry = retry
	}
	// This pins the artifact: a later release may plan the same spec otherwise.
	if status.CompletionTime != nil && status.Cursor.Basis == in.basis {
		return finished(status), nil
	}
	p, blocked, err := r.plan(ctx, resource, in)
	if err != nil {
		return undecided, err
	} else if blocked != undecided {
		return pause(status, blocked), nil
	}
	if status.Artifact != p.Prefix() {
		restart(status)
		status.Artifact, status.Qubits, status.Summary = p.Prefix(), int32(p.Qubits), v1alpha1.Summary{}
	}
	if status.Cursor.Basis != in.basis {
		status.Cursor.Basis, status.StartTime = in.basis, nil
		forgetFailure(status)
	}
	switch {
	case status.CompletionTime != nil:
		return finished(status), nil
	case resource.Execution().Suspend:
		return pause(status, suspended), nil
	}
	return r.work(ctx, resource, p)
}

// writeStatus stores a changed status, and then announces a changed reason.
func (r *reconciler) writeStatus(ctx context.Context, before, after v1alpha1.Resource, v verdict) error {
	if equality.Semantic.DeepEqual(before.State(), after.State()) {
		return nil
	}
	if err := r.client.Status().Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return err
	}
	if after.GetResourceVersion() != before.GetResourceVersion() {
		r.replaced.Store(client.ObjectKeyFromObject(after), before.GetResourceVersion())
	}
	if v.reason != readyCondition(before).Reason {
		r.events.Eventf(after, nil, v.eventType(), v.reason, "Reconcile", "%s", v.message)
	}
	return nil
}
