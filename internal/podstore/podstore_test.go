package podstore

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"qdd.dev/qdd/pkg/store"
)

func TestLocations(t *testing.T) {
	for location, want := range map[string]string{
		"k8s://":                        "[--namespace= --context=]",
		"k8s://team/?context=arn:eks/a": "[--namespace=team --context=arn:eks/a]",
		"k8s://--server":                "[--namespace=--server --context=]",
		"k8s://team/path":               "[]",
		"k8s://team?kontext=a":          "[]",
	} {
		if flags, err := parse(location); fmt.Sprint(flags) != want || (err != nil) != (want == "[]") {
			t.Errorf("%s: got %v, %v; want %s", location, flags, err, want)
		}
	}
}

func TestAMissingKubectlIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Open(t.Context(), "k8s://team", nil)
	if _, ok := errors.AsType[*store.UnavailableError](err); !ok || !strings.Contains(err.Error(), `"kubectl": executable file not found`) {
		t.Error(err)
	}
}

func TestOnlyLastingObstaclesEndTheWait(t *testing.T) {
	waiting := func(reason, message string) corev1.PodStatus {
		state := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
		return corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{State: state}}}
	}
	for _, tc := range []struct {
		status   corev1.PodStatus
		why      string
		hopeless bool
	}{
		{waiting("ContainerCreating", ""), "", false},
		{waiting("CreateContainerConfigError", "no secret"), "CreateContainerConfigError: no secret", true},
		{corev1.PodStatus{Conditions: []corev1.PodCondition{{Reason: "Unschedulable", Message: "no nodes"}}}, "no nodes", false},
		{corev1.PodStatus{Phase: corev1.PodFailed, Message: "evicted"}, "evicted", true},
	} {
		if why, hopeless := obstacle(tc.status); why != tc.why || hopeless != tc.hopeless {
			t.Errorf("got %q, %v; want %q, %v", why, hopeless, tc.why, tc.hopeless)
		}
	}
}
