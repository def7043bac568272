package controllers

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/handoff"
)

const (
	// ownerIndex finds Jobs, pods and ConfigMaps by their controller's UID, and
	// events by their subject's.
	ownerIndex = "owner"
	// needsIndex finds resources by the Kind/name of what they refer to.
	needsIndex = "needs"
)

// CacheOptions returns the cache that Setup needs, for some namespaces or, if
// none is given, for all. It holds little of what is not qdd's own.
func CacheOptions(namespaces []string) cache.Options {
	hasKind, _ := labels.NewRequirement(kindLabel, selection.Exists, nil) // The key is a valid constant.
	ours := labels.NewSelector().Add(*hasKind)
	options := cache.Options{
		DefaultTransform: slim,
		ByObject: map[client.Object]cache.ByObject{
			&batchv1.Job{}:        {Label: ours},
			&corev1.Pod{}:         {Label: ours},
			&corev1.PodTemplate{}: {Field: fields.OneTermEqualSelector("metadata.name", workerTemplate)},
			&corev1.Event{}:       {Field: fields.ParseSelectorOrDie("type=Warning,reason!=FailedScheduling,reason!=BackOff,reason!=Unhealthy")},
		},
	}
	if len(namespaces) > 0 {
		options.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range namespaces {
			options.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	return options
}

// slim drops what the reconciler never reads, which is most of every object.
func slim(object any) (any, error) {
	if o, ok := object.(metav1.Object); ok {
		o.SetManagedFields(nil)
		delete(o.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
	switch o := object.(type) {
	case *corev1.Pod:
		o.Spec = corev1.PodSpec{NodeName: o.Spec.NodeName}
	case *batchv1.Job:
		worker := corev1.Container{Resources: o.Spec.Template.Spec.Containers[0].Resources}
		o.Spec = batchv1.JobSpec{Suspend: o.Spec.Suspend}
		o.Spec.Template.Spec.Containers = []corev1.Container{worker}
	case *corev1.Event:
		*o = corev1.Event{
			ObjectMeta: o.ObjectMeta, InvolvedObject: corev1.ObjectReference{UID: o.InvolvedObject.UID},
			Reason: o.Reason, Message: handoff.Shorten(o.Message, maxMessage), LastTimestamp: o.LastTimestamp,
		}
	}
	return object, nil
}

// index is one of the cache's indexes.
type index struct {
	object client.Object
	name   string
	values client.IndexerFunc
}

func indexes() []index {
	all := []index{{&corev1.Event{}, ownerIndex, func(o client.Object) []string {
		return []string{string(o.(*corev1.Event).InvolvedObject.UID)}
	}}}
	for _, child := range []client.Object{&batchv1.Job{}, &corev1.Pod{}, configMapMetadata()} {
		all = append(all, index{child, ownerIndex, controllerUID})
	}
	for _, kind := range v1alpha1.Kinds() {
		all = append(all, index{v1alpha1.New(kind), needsIndex, needs})
	}
	return all
}

// controllerUID passes over a ConfigMap that someone else has made a resource own.
func controllerUID(o client.Object) []string {
	if owner := metav1.GetControllerOfNoCopy(o); owner != nil && o.GetLabels()[kindLabel] != "" {
		return []string{string(owner.UID)}
	}
	return nil
}

func needs(o client.Object) (ids []string) {
	resource := o.(v1alpha1.Resource)
	for _, ref := range resource.References() {
		ids = append(ids, ref.String())
	}
	for _, ref := range resource.ConfigMapKeys() {
		ids = append(ids, v1alpha1.ID{Kind: kindConfigMap, Name: ref.Name}.String())
	}
	return ids
}

// listResources returns the cache's own objects, which must not be changed.
func listResources(ctx context.Context, c client.Client, kind string, options ...client.ListOption) (resources []v1alpha1.Resource, err error) {
	list, err := c.Scheme().New(v1alpha1.GroupVersion.WithKind(kind + "List"))
	if err != nil {
		return nil, err
	}
	if err := c.List(ctx, list.(client.ObjectList), append(options, client.UnsafeDisableDeepCopy)...); err != nil {
		return nil, err
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		resources = append(resources, item.(v1alpha1.Resource))
		return nil
	})
	return resources, err
}
