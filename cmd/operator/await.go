package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
)

// awaitTimeout is within Helm's default of five minutes, so that the cause is told.
const awaitTimeout = 4 * time.Minute

// await waits for a CircuitDataset to be ready, and otherwise says why it is not.
func await(ctx context.Context, config *rest.Config, scheme *runtime.Scheme, key string) error {
	c, err := client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	namespace, name, _ := strings.Cut(key, "/")
	state := "no operator has looked at it"
	err = wait.PollUntilContextTimeout(ctx, time.Second, awaitTimeout, true, func(ctx context.Context) (bool, error) {
		var dataset v1alpha1.CircuitDataset
		if err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &dataset); err != nil {
			return false, err
		}
		conditions := dataset.Status.Conditions
		if ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); ready != nil {
			state = ready.Reason + ": " + ready.Message
		}
		if meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionStalled) {
			return false, errors.New("it has stalled")
		}
		return meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionReady), nil
	})
	if err != nil {
		return fmt.Errorf("the CircuitDataset %s is not ready (%w): %s", key, err, state)
	}
	fmt.Println(state)
	return nil
}
