package controllers

import (
	"context"
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"qdd.dev/qdd/api/v1alpha1"
)

// These are all the operator's rights in a namespace that it watches. The chart
// takes its Role from them. Owner references need finalizers on OpenShift.
//
// +kubebuilder:rbac:groups=qdd.dev,resources=circuitdatasets;energymodels;hypersearches;dreamruns,verbs=get;list;watch
// +kubebuilder:rbac:groups=qdd.dev,resources=circuitdatasets/status;energymodels/status;hypersearches/status;dreamruns/status,verbs=patch
// +kubebuilder:rbac:groups=qdd.dev,resources=circuitdatasets/finalizers;energymodels/finalizers;hypersearches/finalizers;dreamruns/finalizers,verbs=update
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=list;watch;create;delete
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups="",resources=pods;podtemplates;events,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=pods/log,verbs=get
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// NewScheme returns the types that the controllers read and write.
func NewScheme() (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	return scheme, errors.Join(corev1.AddToScheme(scheme), batchv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme))
}

// Setup adds a controller for each kind to a manager that was made with
// [NewScheme] and [CacheOptions].
func Setup(ctx context.Context, m manager.Manager) error {
	for _, i := range indexes() {
		if err := m.GetFieldIndexer().IndexField(ctx, i.object, i.name, i.values); err != nil {
			return err
		}
	}
	core, err := corev1client.NewForConfigAndClient(m.GetConfig(), m.GetHTTPClient())
	if err != nil {
		return err
	}
	logs, plans := newLogReader(core), lru.New(32)
	for _, kind := range v1alpha1.Kinds() {
		r := &reconciler{
			kind: kind, client: m.GetClient(), live: m.GetAPIReader(),
			events: m.GetEventRecorder("qdd-operator"), logs: logs, now: time.Now, plans: plans,
		}
		if err := r.watch(m); err != nil {
			return err
		}
	}
	return errors.Join(metrics.Registry.Register(jobsCreated), metrics.Registry.Register(census{m.GetClient()}))
}

func (r *reconciler) watch(m manager.Manager) error {
	b := builder.ControllerManagedBy(m).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 8,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](100*time.Millisecond, 30*time.Second),
		}).
		For(v1alpha1.New(r.kind)).
		Owns(&batchv1.Job{}).
		Owns(configMapMetadata()).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(r.resourceOfPod)).
		Watches(&corev1.PodTemplate{}, r.enqueue(func(client.Object) client.MatchingFields { return nil })).
		Watches(configMapMetadata(), r.enqueueUsersOf(kindConfigMap))
	for _, kind := range v1alpha1.Kinds() {
		b = b.Watches(v1alpha1.New(kind), r.enqueueUsersOf(kind))
	}
	return b.Complete(r)
}

func (r *reconciler) resourceOfPod(_ context.Context, pod client.Object) []reconcile.Request {
	if pod.GetLabels()[kindLabel] != r.kind {
		return nil
	}
	return []reconcile.Request{{NamespacedName: beside(pod, pod.GetAnnotations()[nameAnnotation])}}
}

func (r *reconciler) enqueueUsersOf(kind string) handler.EventHandler {
	return r.enqueue(func(input client.Object) client.MatchingFields {
		return client.MatchingFields{needsIndex: v1alpha1.ID{Kind: kind, Name: input.GetName()}.String()}
	})
}

// enqueue wakes the resources in an object's namespace that match the fields, or
// all of them if there are no fields.
func (r *reconciler) enqueue(match func(client.Object) client.MatchingFields) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) (requests []reconcile.Request) {
		options := []client.ListOption{client.InNamespace(changed.GetNamespace())}
		if fields := match(changed); fields != nil {
			options = append(options, fields)
		}
		resources, err := listResources(ctx, r.client, r.kind, options...)
		if err != nil {
			log.FromContext(ctx).Error(err, "list the resources that an object affects")
		}
		for _, resource := range resources {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(resource)})
		}
		return requests
	})
}
