// Package isatest runs tests on every kernel path.
package isatest

import (
	"testing"

	"qdd.dev/qdd/internal/isa"
)

// EachPath runs test as a subtest on each path that the CPU has. The path is
// global, so the caller must not be a parallel test.
func EachPath(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, path := range isa.Available() {
		t.Run(path.String(), func(t *testing.T) {
			defer isa.Use(path)()
			test(t)
		})
	}
}
