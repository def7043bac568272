//go:build e2e

package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
)

func init() {
	backends["s3"] = func(t *testing.T) *Store { return open(t, s3URL(t, newBucket(t)+"/a/path")) }
}

func s3URL(t *testing.T, path string) string {
	endpoint := os.Getenv("S3_ENDPOINT")
	if endpoint == "" {
		t.Skip("set S3_ENDPOINT and the AWS_* credentials")
	}
	return "s3://" + path + "?endpoint=" + endpoint
}

func newBucket(t *testing.T) string {
	name := "qdd-" + strings.ToLower(rand.Text())
	var client *s3.Client
	open(t, s3URL(t, name)).backend.(bucket).As(&client)
	_, err := client.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &name})
	check(t, err)
	return name
}

func TestS3KeepsTheURLsPath(t *testing.T) {
	name := newBucket(t)
	finished(t, open(t, s3URL(t, name+"/team/run/")), "kind/a")
	check(t, open(t, s3URL(t, name)).Artifact("team/run/kind/a").Verify(t.Context()))
	if err := open(t, s3URL(t, name)).Artifact("kind/a").Verify(t.Context()); !errors.Is(err, ErrNotFound) {
		t.Errorf("at the bucket's root: %v", err)
	}
}

func TestS3ListsPastOnePage(t *testing.T) {
	a := backends["s3"](t).Artifact("kind/a")
	for i := range 1010 {
		check(t, a.WriteBytes(t.Context(), fmt.Sprint(i), nil))
	}
	if names, err := a.List(t.Context()); len(names) != 1010 {
		t.Errorf("%d names, %v", len(names), err)
	}
}

func TestS3WritesALargeObjectOnce(t *testing.T) {
	a := backends["s3"](t).Artifact("kind/a")
	// Past 16 MiB the SDK uploads in parts.
	check(t, a.WriteBytes(t.Context(), "x", make([]byte, 20<<20)))
	check(t, a.WriteBytes(t.Context(), "x", make([]byte, 21<<20)))
	if data, err := a.ReadBytes(t.Context(), "x"); len(data) != 20<<20 {
		t.Errorf("%d bytes, %v", len(data), err)
	}
}

func TestS3MissingBucketIsNotAMissingObject(t *testing.T) {
	_, err := open(t, s3URL(t, "qdd-no-such-bucket")).Artifact("kind/a").ReadBytes(t.Context(), "x")
	wantUnavailable(t, err, "the bucket does not exist")
}

func TestS3WrongCredentials(t *testing.T) {
	location := s3URL(t, newBucket(t))
	for _, variable := range []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"} {
		t.Run(variable, func(t *testing.T) {
			t.Setenv(variable, "wrong")
			wantAllUnavailable(t, open(t, location), "the credentials were refused")
		})
	}
}

func TestS3SilentAndStoppedServers(t *testing.T) {
	s3URL(t, "")
	server, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	a := open(t, "s3://bucket?endpoint=http://"+server.Addr().String()).Artifact("kind/a")
	wantUnavailable(t, a.Verify(t.Context()), "unreachable (no answer in 9s)")
	server.Close()
	wantUnavailable(t, a.Verify(t.Context()), "unreachable")
}
