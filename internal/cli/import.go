package cli

import (
	"github.com/spf13/cobra"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/qcirc"
)

func newImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE (--hamiltonian HAMILTONIAN | --property COLUMN)",
		Short: "Make a CircuitDataset from circuits of your own",
		Long: `Import labels your circuits with their VQE energy, or takes the labels that you
gave them. FILE holds QCIRC lines, an OpenQASM program, or a CSV or Parquet table
with QCIRC text in a column named circuit. Manifests that are run on the same
store can then refer to the dataset by its name.

` + hamiltonianHelp,
		Example: `  qdd import circuits.txt --hamiltonian tfim:6
  qdd import measured.csv --property fidelity --name lab`,
		Args: cobra.ExactArgs(1),
	}
	flags := newHamiltonianFlags(cmd).withSector()
	operator := cmd.Flags().String("hamiltonian", "", "the `HAMILTONIAN` to label the circuits under")
	property := cmd.Flags().String("property", "", "the `column` that already labels them")
	cmd.MarkFlagsOneRequired("hamiltonian", "property")
	cmd.MarkFlagsMutuallyExclusive("hamiltonian", "property")
	name := cmd.Flags().String("name", "", "the dataset's name (default: the file's)")
	dryRun := cmd.Flags().Bool("dry-run", false, "print the manifest, and run nothing")
	openStore, workers, asJSON := storeFlag(cmd), workersFlag(cmd), outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		d := newDraft(displayName(args[0]))
		if *name != "" {
			d.name = *name
		}
		var dataset v1alpha1.CircuitDataset
		qubits := qcirc.MaxQubits
		if *operator != "" {
			h, err := flags.readProblem(*operator)
			if err != nil {
				return err
			}
			dataset.Spec.Hamiltonian, qubits = d.hamiltonian(h), h.Qubits
		}
		var err error
		if dataset.Spec.Source, err = d.source(cmd, args[0], *property, qubits); err != nil {
			return err
		}
		d.add(v1alpha1.KindCircuitDataset, &dataset)
		if *dryRun {
			return d.print(cmd)
		}
		s, err := openStore()
		if err != nil {
			return err
		}
		defer s.Close()
		outcomes, err := d.run(cmd, s, *workers)
		if err != nil {
			return err
		}
		if asJSON() {
			return printJSON(cmd.OutOrStdout(), outcomes[0])
		}
		return printOutcomes(cmd.OutOrStdout(), s, outcomes)
	}
	return cmd
}
