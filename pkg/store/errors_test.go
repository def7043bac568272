package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func wantUnavailable(t *testing.T, err error, cause string) {
	t.Helper()
	if _, ok := errors.AsType[*UnavailableError](err); !ok || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an UnavailableError with %q", err, cause)
	}
}

// wantAllUnavailable tries each operation.
func wantAllUnavailable(t *testing.T, s *Store, cause string) {
	t.Helper()
	ctx, a := t.Context(), s.Artifact("kind/a")
	_, readErr := a.ReadBytes(ctx, "x")
	_, listErr := a.List(ctx)
	for _, err := range []error{readErr, listErr, a.WriteBytes(ctx, "x", nil), a.Delete(ctx, "x")} {
		wantUnavailable(t, err, cause)
	}
}

func TestAFileIsNoStore(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	check(t, os.WriteFile(name, nil, 0o600))
	wantAllUnavailable(t, open(t, name), "a file stands where a folder should be")
	wantAllUnavailable(t, served(t, open(t, name)), "store served: a file stands")
}

func TestAReadOnlyFolderStillServesWhatIsFinished(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("permissions do not bind root")
	}
	ctx, dir := t.Context(), t.TempDir()
	s := open(t, dir)
	finished(t, s, "kind/a")
	check(t, s.SetName(ctx, "kind", "a", "kind/a"))
	for _, folder := range []string{"kind", "kind/a", "names/kind"} {
		check(t, os.Chmod(filepath.Join(dir, folder), 0o500))
		defer func() { check(t, os.Chmod(filepath.Join(dir, folder), 0o700)) }()
	}
	check(t, finished(t, s, "kind/a").Verify(ctx))
	check(t, s.SetName(ctx, "kind", "a", "kind/a"))
	wantUnavailable(t, s.Artifact("kind/b").WriteBytes(ctx, "x", nil), "read-only")
}

func TestAWriteCutShortLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	a := open(t, dir).Artifact("kind/a")
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := a.WriteBytes(t.Context(), "x", make([]byte, 2<<20))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	wantUnavailable(t, err, "file too large")
	if entries, _ := os.ReadDir(dir + "/kind/a"); len(entries) > 0 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestSystemErrorsNameTheirCure(t *testing.T) {
	s := open(t, "out")
	for errno, cause := range map[syscall.Errno]string{syscall.ENOSPC: "disk is full", syscall.EDQUOT: "disk is full", syscall.EROFS: "read-only", syscall.EACCES: "read-only"} {
		wantUnavailable(t, s.explain(t.Context(), &fs.PathError{Op: "write", Path: "x", Err: errno}), cause)
	}
}

func TestNoCredentialIsShown(t *testing.T) {
	for _, location := range []string{
		"s3://key:hunter2@bucket/path", "s3://key:hunter2/x@bucket", "s3://key:12/hunter2@bucket", "s3://bucket?secret=hunter2", "ftp://host?sig=hunter2", "mem://?prefix=a&token=hunter2",
	} {
		if s, err := Open(t.Context(), location); strings.Contains(fmt.Sprint(s, err), "hunter2") {
			t.Errorf("%s gives %v, %v", location, s, err)
		}
	}
	err := open(t, "out").explain(t.Context(), errors.New(`Get "https://me:hunter2@host/key?sv=1&sig=hunter2": EOF`))
	wantUnavailable(t, err, `Get "https://host/key": EOF`)
}

func TestPatienceEndsOnlyWithSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		err := patiently(t.Context(), patience, func(ctx context.Context, progress func()) error {
			for range 10 {
				time.Sleep(patience / 2)
				progress()
			}
			<-ctx.Done()
			return ctx.Err()
		})
		if waited := time.Since(start); !errors.Is(err, errSilent) || waited != 6*patience {
			t.Errorf("%v after %v", err, waited)
		}
	})
}

func TestCancellingIsNotTheStoresFault(t *testing.T) {
	onEachBackend(t, func(t *testing.T, ctx context.Context, s *Store) {
		ctx, cancel := context.WithCancel(ctx)
		cancel()
		if err := s.Artifact("kind/a").WriteBytes(ctx, "x", nil); !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
}
