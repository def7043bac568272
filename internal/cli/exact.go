package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/pkg/sim"
	"qdd.dev/qdd/pkg/task"
)

type exactResult struct {
	Qubits          int     `json:"qubits"`
	GroundEnergy    float64 `json:"groundEnergy"`
	MeanFieldEnergy float64 `json:"meanFieldEnergy"`
	Electrons       *int    `json:"electrons,omitempty"`
	Spin            *int    `json:"spin,omitempty"`
}

func newExact() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exact HAMILTONIAN",
		Short: "Compute the exact ground energy and the mean-field energy",
		Long: `Exact finds the lowest eigenvalue by the Lanczos method, and the energy of the best
product state. For a molecule, both are of the states with its electrons.

` + hamiltonianHelp,
		Example: `  qdd exact tfim:6
  qdd exact heh_plus.txt --electrons 2 -o json`,
		Args: cobra.ExactArgs(1),
	}
	flags, asJSON := newHamiltonianFlags(cmd).withSector(), outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		h, err := flags.readProblem(args[0])
		if err != nil {
			return err
		}
		sector := h.sector
		r := exactResult{Qubits: h.Qubits, MeanFieldEnergy: task.MeanField(h.Sum, sector).Energy}
		if r.GroundEnergy, err = sim.Ground(cmd.Context(), h.Sum, sector); err != nil {
			return err
		}
		text := fmt.Sprintf("qubits             %d\n", r.Qubits)
		if sector != nil {
			r.Electrons, r.Spin = new(sector.Electrons()), new(sector.Spin())
			text += fmt.Sprintf("electrons          %d (spin %d)\n", *r.Electrons, *r.Spin)
		}
		if asJSON() {
			return printJSON(cmd.OutOrStdout(), r)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%sground energy      %.8f\nmean-field energy  %.8f\n", text, r.GroundEnergy, r.MeanFieldEnergy)
		return err
	}
	return cmd
}
