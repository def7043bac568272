package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/internal/podstore"
	"qdd.dev/qdd/pkg/store"
)

// openLocation opens a folder, a bucket, or the store of a cluster's namespace.
func openLocation(cmd *cobra.Command, location string) (s *store.Store, err error) {
	if strings.HasPrefix(location, podstore.Scheme) {
		s, err = podstore.Open(cmd.Context(), location, func(why string) { fmt.Fprintln(cmd.ErrOrStderr(), "Waiting for a pod:", why) })
	} else {
		s, err = store.Open(cmd.Context(), location)
	}
	if _, unavailable := errors.AsType[*store.UnavailableError](err); unavailable {
		return nil, err
	}
	return s, badInput(err)
}
