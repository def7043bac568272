package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/pkg/store"
)

func newTable() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table [ARTIFACT [TABLE]]",
		Short: "Print a stored table as CSV",
		Long: `Table prints one table of an artifact as CSV, with all its parts in order. TABLE
may be left out if there is only one; otherwise the choices are listed.` + artifactHelp,
		Example: `  qdd table circuitdataset/tfim6 > circuits.csv
  qdd table dreamrun/tfim6 steps > steps.csv`,
		Args: cobra.MaximumNArgs(2),
	}
	openStore := storeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := openStore()
		if err != nil {
			return err
		}
		defer s.Close()
		catalog, err := readCatalog(cmd.Context(), s)
		if err != nil {
			return err
		}
		args = append(args, "", "")
		e, err := chooseOne(s, catalog.Where(func(e store.Entry) bool { return e.Kind() != store.InputKind }), "artifact", args[0])
		if err != nil {
			return err
		}
		contents, err := s.Artifact(e.Prefix).Contents(cmd.Context())
		if err != nil {
			return err
		}
		tables, name := contents.Tables(), strings.ToLower(args[1])
		names := slices.Sorted(maps.Keys(tables))
		if name == "" && len(names) == 1 {
			name = names[0]
		}
		if tables[name] == nil {
			return badInputf("say which table of %s you mean: %s", reference(e), strings.Join(names, ", "))
		}
		return s.Artifact(e.Prefix).WriteCSV(cmd.Context(), cmd.OutOrStdout(), tables[name])
	}
	return cmd
}
