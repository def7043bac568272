package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"qdd.dev/qdd/pkg/store"
)

func newPush() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "push FILE",
		Short: "Put a large input in a store, and print its digest",
		Long: `Push stores a Hamiltonian or a table of circuits that is too large for a manifest
or a ConfigMap. A manifest then names it by the digest that is printed, in
spec.hamiltonian.digest or spec.source.digest. FILE may be - for standard input.`,
		Example: `  qdd push circuits.parquet
  qdd push molecule.txt --store k8s://my-namespace`,
		Args: cobra.ExactArgs(1),
	}
	openStore := storeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		data, err := readPushed(cmd, args[0])
		if err != nil {
			return unreadable(args[0], err)
		}
		s, err := openStore()
		if err != nil {
			return err
		}
		defer s.Close()
		digest, err := s.PutInput(cmd.Context(), data)
		if err != nil {
			return err
		}
		name := displayName(args[0])
		if err := s.SetName(cmd.Context(), store.InputKind, filepath.Base(name), store.InputPrefix(digest)); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "%s (%s) is in the store %s\n", name, humanize.Bytes(uint64(len(data))), s)
		_, err = fmt.Fprintln(cmd.OutOrStdout(), digest)
		return err
	}
	return cmd
}

// readPushed returns a file's bytes as they are, since it may not be text.
func readPushed(cmd *cobra.Command, path string) ([]byte, error) {
	var data bytes.Buffer
	in, size := cmd.InOrStdin(), int64(0)
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		in, size = file, info.Size()
	}
	var err error
	if size <= maxCircuitsBytes {
		data.Grow(int(size) + bytes.MinRead)
		size, err = data.ReadFrom(io.LimitReader(in, maxCircuitsBytes+1))
	}
	if err == nil && (size == 0 || size > maxCircuitsBytes) {
		err = fmt.Errorf("the file holds %s, and must hold from 1 B to %s", humanize.IBytes(uint64(size)), humanize.IBytes(maxCircuitsBytes))
	}
	return data.Bytes(), err
}
