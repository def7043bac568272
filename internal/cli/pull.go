package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"qdd.dev/qdd/pkg/store"
)

func newPull() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pull SOURCE [ARTIFACT...]",
		Short: "Copy artifacts from another store, such as a cluster's",
		Long: `Pull copies finished artifacts from the store SOURCE to --store, with their names
and all that they were computed from. By default it takes every one that has a
name. Each file is verified, and what is already here is not fetched again.

SOURCE is a folder, a bucket URL, or k8s://NAMESPACE for the store of a cluster,
which is reached with kubectl through a short-lived pod.` + artifactHelp,
		Example: `  qdd pull k8s://my-namespace && qdd report
  qdd pull s3://my-bucket/team dreamrun/tfim6`,
		Args: cobra.MinimumNArgs(1),
	}
	openStore := storeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := openLocation(cmd, args[0])
		if err != nil {
			return err
		}
		defer source.Close()
		catalog, err := readCatalog(cmd.Context(), source)
		if err != nil {
			return err
		}
		chosen, err := chooseFinished(source, catalog, "artifact", args[1:])
		if err != nil {
			return err
		}
		s, err := openStore()
		if err != nil {
			return err
		}
		defer s.Close()
		var damage error
		for _, e := range finishedWithInputs(catalog, chosen) {
			outcome, err := pull(cmd.Context(), source, s, e)
			if _, ok := errors.AsType[*store.DamagedError](err); ok {
				damage = errors.Join(damage, fmt.Errorf("%s was not copied from %s: %w", reference(e), source, err))
				continue
			} else if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", reference(e), outcome)
		}
		return damage
	}
	return cmd
}

func pull(ctx context.Context, from, to *store.Store, e store.Entry) (outcome string, err error) {
	copied, err := from.Artifact(e.Prefix).CopyTo(ctx, to)
	if err != nil {
		return "", err
	}
	for _, name := range e.Names {
		if err := to.SetName(ctx, e.Kind(), name, e.Prefix); err != nil {
			return "", err
		}
	}
	if !copied {
		return "already in " + to.String(), nil
	}
	return fmt.Sprintf("copied %s to %s", humanize.Bytes(uint64(e.Bytes)), to), nil
}
