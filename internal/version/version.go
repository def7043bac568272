// Package version holds the program's version.
package version

// Version is stamped on a release with
// -ldflags "-X qdd.dev/qdd/internal/version.Version=v1.2.3".
var Version = "dev"
