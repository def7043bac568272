package cli

import (
	"bytes"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/internal/report"
	"qdd.dev/qdd/pkg/store"
)

func newReport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [ARTIFACT...]",
		Short: "Write an HTML page of results, charts and circuit diagrams",
		Long: `Report writes one HTML file, which needs no network, and prints its path. It
covers the chosen artifacts and what they were computed from, and compares
their runs. By default it takes every finished artifact that has a name.` + artifactHelp,
		Example: `  qdd report
  qdd report a-s b-s c-s -o paper.html`,
	}
	openStore := storeFlag(cmd)
	path := cmd.Flags().StringP("output", "o", "qdd-report.html", "the `file` to write, or - for standard output")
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
		catalog = catalog.Where(func(e store.Entry) bool { return e.Kind() != store.InputKind })
		chosen, err := chooseFinished(s, catalog, "artifact", args)
		if err != nil {
			return err
		}
		var page bytes.Buffer
		if err := report.Write(cmd.Context(), &page, s, finishedWithInputs(catalog, chosen)); err != nil {
			return err
		}
		if *path == "-" {
			_, err = page.WriteTo(cmd.OutOrStdout())
			return err
		}
		if err := os.WriteFile(*path, page.Bytes(), 0o666); err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), *path)
		return err
	}
	return cmd
}
