package stress

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// inNamespace in the environment tells a test that it may mount file systems.
const inNamespace = "QDD_STRESS_NAMESPACE"

// mountTiny returns a folder on a file system of its own, and a function that
// changes its options. The test runs in a child process with private mounts, so
// in the parent, which only waits for it, remount is nil.
func mountTiny(t *testing.T) (dir string, remount func(flags uintptr, bytes int)) {
	if os.Getenv(inNamespace) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		var output strings.Builder
		child.Env, child.Stdout, child.Stderr = append(os.Environ(), inNamespace+"=1"), &output, &output
		child.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		if err := child.Start(); err != nil {
			t.Skipf("this system allows no user namespace: %v", err)
		}
		if err := child.Wait(); child.ProcessState.ExitCode() == exitNoMount {
			t.Skip("this system allows no mount in a user namespace")
		} else if err != nil {
			t.Fatal(&output)
		}
		return "", nil
	}
	dir = t.TempDir()
	if syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=1m") != nil {
		os.Exit(exitNoMount)
	}
	t.Cleanup(func() { check(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	return dir, func(flags uintptr, bytes int) {
		check(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT|flags, fmt.Sprint("size=", bytes)))
	}
}

const exitNoMount = 77

func TestFullDiskThenReadOnly(t *testing.T) {
	store, remount := mountTiny(t)
	if remount == nil {
		return
	}
	_, want := undisturbed(t)
	size := 0
	for _, data := range want {
		size += len(data)
	}
	fails := func(cause string) {
		t.Helper()
		if message := qdd(t, 1, runArgs(store)...); !strings.Contains(message, cause) {
			t.Errorf("got %s, want %q", message, cause)
		}
	}
	for _, room := range []int{1, size / 2, size, 2 * size} { // Checkpoints take the most.
		remount(0, room)
		fails("the disk is full")
	}
	remount(syscall.MS_RDONLY, 100*size)
	fails("the folder is read-only")
	remount(0, 100*size)
	qdd(t, 0, runArgs(store)...)
	want.areIn(t, store)

	remount(syscall.MS_RDONLY, 100*size)
	qdd(t, 0, runArgs(store)...)
	qdd(t, 0, "report", "--store", store, "-o", "-")
}
