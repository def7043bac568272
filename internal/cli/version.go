package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/internal/isa"
	"qdd.dev/qdd/internal/version"
	"qdd.dev/qdd/pkg/store"
)

func newVersion() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Print the version, and the vector kernel that this CPU runs",
		Example: "  qdd version -o json",
		Args:    cobra.NoArgs,
	}
	asJSON := outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		platform, kernel := runtime.GOOS+"/"+runtime.GOARCH, isa.Current().String()
		if asJSON() {
			return printJSON(cmd.OutOrStdout(), map[string]any{
				"version": version.Version, "formatVersion": store.FormatVersion, "platform": platform, "kernel": kernel,
			})
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "qdd %s (%s, %s kernel, format version %d)\n", version.Version, platform, kernel, store.FormatVersion)
		return err
	}
	return cmd
}
