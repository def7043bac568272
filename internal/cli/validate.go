package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newValidate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate -f FILE...",
		Short: "Check manifests without running them",
		Long: `Validate makes every check that run makes before it starts, and prints where in
the store each resource's files would go. It writes nothing.`,
		Example: "  qdd validate -f examples/demo.yaml",
	}
	readManifests, openStore, asJSON := manifestsFlag(cmd), storeFlag(cmd), outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		set, err := readManifests(args)
		if err != nil {
			return err
		}
		s, err := openStore()
		if err != nil {
			return err
		}
		defer s.Close()
		steps, err := newExecutor(cmd, s, 0).check(cmd.Context(), set)
		if err != nil {
			return err
		}
		var valid []map[string]string
		for _, step := range steps {
			valid = append(valid, map[string]string{"kind": step.Kind, "name": step.Name, "artifact": step.Plan.Prefix()})
			if !asJSON() {
				fmt.Fprintf(cmd.OutOrStdout(), "%s is valid: %s\n", step.ID, step.Plan.Prefix())
			}
		}
		if asJSON() {
			return printJSON(cmd.OutOrStdout(), valid)
		}
		return nil
	}
	return cmd
}
