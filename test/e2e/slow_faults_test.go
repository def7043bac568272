//go:build e2e && faults

package e2e

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"gocloud.dev/blob"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"qdd.dev/qdd/api/v1alpha1"
)

// A dead operator hands nothing over: its Job ends unrecorded, and its lease has to run out.
func TestSlowFaultOperatorKilled(t *testing.T) {
	survive(t, func(s *site) {
		s.kubectl("scale", "deployment/qdd-operator", "--replicas=0")
		s.kubectl("delete", "pods", "-l=app.kubernetes.io/component=operator", "--force", "--grace-period=0")
		s.eventually("the operator is gone", func() bool { return len(s.pods("operator")) == 0 })
		time.Sleep(5 * time.Second) // A forced deletion does not wait for the process.
		s.gate.slow.Store(false)
		s.eventually("the workers have ended", func() bool { return len(s.running("worker")) == 0 })
		s.requireUnfinished()
		s.kubectl("patch", "lease/qdd-operator", "--type=merge", "-p", `{"spec":{"holderIdentity":"killed","leaseDurationSeconds":15}}`)
		s.kubectl("scale", "deployment/qdd-operator", "--replicas=1")
	})
}

func TestSlowFaultLeaderHandover(t *testing.T) {
	survive(t, func(s *site) {
		job, leader := s.get(wide).State().Job, s.awaitLeader("")
		s.kubectl("delete", "pod", leader, "--wait=false")
		s.awaitLeader(leader)
		s.requireUnfinished()
		// Workers that the gate holds for long give up, and their Job is rightly replaced.
		if status := s.get(wide).State(); status.Job != job && status.Cursor.StoreFailures == 0 {
			s.Errorf("the new leader replaced the Job %s with %s", job, status.Job)
		}
	}, "operator.replicas=2")
}

func TestSlowFaultJobDeleted(t *testing.T) {
	survive(t, func(s *site) {
		s.kubectl("delete", "job", s.get(wide).State().Job)
		s.requireUnfinished()
	})
}

func TestSlowFaultIndexRunTwice(t *testing.T) {
	survive(t, func(s *site) {
		original := s.awaitWorkers()[0]
		twin := &corev1.Pod{ObjectMeta: s.named("twin"), Spec: original.Spec}
		const index = "batch.kubernetes.io/job-completion-index"
		twin.Labels, twin.Annotations = map[string]string{index: original.Labels[index]}, original.Annotations
		s.check(cluster.Create(s.Context(), twin))
		s.eventually("three pods are writing", func() bool { return s.gate.writing.Load() >= 3 })
		s.gate.slow.Store(false)
		s.eventually("the twin has ended", func() bool {
			s.check(cluster.Get(s.Context(), client.ObjectKeyFromObject(twin), twin))
			return twin.Status.Phase == corev1.PodSucceeded || twin.Status.Phase == corev1.PodFailed
		})
		if twin.Status.Phase != corev1.PodSucceeded {
			s.Errorf("the twin failed: %+v", twin.Status.ContainerStatuses)
		}
	})
}

func TestSlowFaultStoreUnreachable(t *testing.T) {
	survive(t, func(s *site) {
		back := time.After(30 * time.Second)
		s.gate.down.Store(true)
		s.gate.server.CloseClientConnections()
		s.expectCause(wide, v1alpha1.ReasonStoreUnavailable, "tried again")
		<-back
		s.gate.down.Store(false)
	})
}

func TestSlowFaultShardTruncated(t *testing.T) {
	survive(t, func(s *site) {
		s.truncateShard()
		s.requireUnfinished()
		s.gate.slow.Store(false)
		s.matchLaptop(manifest(wide, wideSpec), s.bucket(session))

		// Damage to a finished dataset is mended when the user asks for a retry.
		s.truncateShard()
		s.kubectl("annotate", wide.String(), v1alpha1.RetryAnnotation+"=verify")
		s.eventually("the retry is seen", func() bool { return s.get(wide).State().Cursor.Retry != "" })
	})
}

func (s *site) truncateShard() {
	bucket, err := blob.OpenBucket(s.Context(), "s3://"+session+"?use_path_style=true&request_checksum_calculation=when_required&response_checksum_validation=when_required&endpoint="+s.gate.url)
	s.check(err)
	defer bucket.Close()
	objects, _, err := bucket.ListPage(s.Context(), blob.FirstPageToken, 1, &blob.ListOptions{Prefix: s.namespace + "/" + s.get(wide).State().Artifact + "/part-"})
	s.check(err)
	data, err := bucket.ReadAll(s.Context(), objects[0].Key)
	s.check(err)
	s.check(bucket.Upload(s.Context(), objects[0].Key, bytes.NewReader(data[:len(data)/2]), &blob.WriterOptions{ContentType: "application/octet-stream"}))
}

// The upgrade replaces the operator and the workers, and adds a namespace.
func TestSlowFaultHelmUpgrade(t *testing.T) {
	survive(t, func(s *site) {
		leader, second := s.awaitLeader(""), s.neighbour()
		s.upgrade("worker.podLabels.upgraded=yes,namespaces={" + s.namespace + "," + second.namespace + "}")
		s.requireUnfinished()
		s.eventually("upgraded workers run", func() bool {
			return slices.ContainsFunc(s.running("worker"), func(pod corev1.Pod) bool { return pod.Labels["upgraded"] == "yes" })
		})
		s.awaitLeader(leader)
		s.gate.slow.Store(false)
		second.apply(manifest(tiny, tinySpec))
		second.expectRecovery()
	})
}
