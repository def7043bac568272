package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// ErrNotFound means that the store works and does not hold the object.
var ErrNotFound = errors.New("not found")

// DamagedError names an object whose bytes are not those that were written, or
// that its artifact's result.json lists but the store lacks. The cure is to
// delete the object and compute it again.
type DamagedError struct {
	Prefix, Name string
	// Others are the artifact's further damaged objects, if all were checked.
	Others []string
}

func (e *DamagedError) Error() string {
	others := ""
	if len(e.Others) > 0 {
		others = fmt.Sprintf(", as are %d more files", len(e.Others))
	}
	cure := "run its manifest again"
	if strings.HasPrefix(e.Prefix, InputKind+"/") {
		cure = "push the file again"
	}
	return fmt.Sprintf("%s/%s is damaged or missing%s: %s", e.Prefix, e.Name, others, cure)
}

// VersionError names an object in a format newer than [FormatVersion]. The
// object may well be sound, and must be left alone.
type VersionError struct {
	Key     string
	Version int
}

func (e *VersionError) Error() string {
	return fmt.Sprintf("%s has format version %d, and this program reads up to version %d: upgrade qdd", e.Key, e.Version, FormatVersion)
}

// UnavailableError is the store's fault, and goes away once the store is
// mended. It holds text and no error, so that no credential can be unwrapped.
type UnavailableError struct {
	Store, Cause, Cure string
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("store %s: %s: %s", e.Store, e.Cause, e.Cure)
}

// faults recognises failures by their text, which is all that three cloud SDKs
// and the operating system have in common. The first match wins.
var faults = []struct {
	signs       []string
	cause, cure string
}{
	{[]string{"no space left", "disk quota exceeded", "disc quota exceeded"}, "the disk is full", "free some space, for instance with qdd prune, or enlarge the volume"},
	{[]string{"read-only file system", ": permission denied"}, "the folder is read-only or belongs to another user", "mend its permissions or choose another store"},
	{[]string{"not a directory"}, "a file stands where a folder should be", "choose another store"},
	{[]string{"NoSuchBucket", "bucket doesn't exist", "ContainerNotFound"}, "the bucket does not exist", "create it or correct the store's URL"},
	{[]string{"failed to refresh cached credentials", "DefaultAzureCredential"}, "no credentials were found", "set them in the environment, or on a cluster in the store's Secret"},
	{
		[]string{"InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "AccessDenied", "StatusCode: 403", "Error 401", "Error 403", "RESPONSE 401", "RESPONSE 403"},
		"the credentials were refused", "check the keys, and that they may list, read and write the bucket",
	},
	{[]string{"PermanentRedirect", "AuthorizationHeaderMalformed", "region was not a valid", "Missing Region"}, "the bucket's region is wrong or unset", "add ?region=NAME to the store's URL"},
	{[]string{"dial tcp", "connection reset", errSilent.Error()}, "the server is unreachable", "check the endpoint in the store's URL, and the network"},
}

// explain turns a backend's failure into an UnavailableError, unless the caller
// gave up first.
func (s *Store) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if remote, ok := errors.AsType[*UnavailableError](err); ok {
		return &UnavailableError{Store: s.location, Cause: remote.Cause, Cure: remote.Cure}
	}
	text := err.Error()
	for _, fault := range faults {
		for _, sign := range fault.signs {
			if strings.Contains(text, sign) {
				return &UnavailableError{Store: s.location, Cause: fmt.Sprintf("%s (%s)", fault.cause, strings.TrimPrefix(sign, ": ")), Cure: fault.cure}
			}
		}
	}
	return &UnavailableError{Store: s.location, Cause: withoutQueries(err), Cure: "check the store and try again"}
}

var urlSecrets = regexp.MustCompile(`(://)[^/\s"]*@|\?[^\s"]+`)

// withoutQueries returns an error's text without the parts of URLs that can
// hold a password or a signature.
func withoutQueries(err error) string {
	return urlSecrets.ReplaceAllString(strings.Join(strings.Fields(err.Error()), " "), "$1")
}
