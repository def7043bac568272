package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"qdd.dev/qdd/internal/manifest"
)

var manifestExtensions = []string{"yaml", "yml", "json"}

// manifestsFlag adds -f, and returns the function that reads what it names.
// Further files may follow it as arguments, as a shell's glob gives them.
func manifestsFlag(cmd *cobra.Command) func(args []string) (*manifest.Set, error) {
	named := cmd.Flags().StringArrayP("filename", "f", nil, "a manifest `file`, a folder of them, or - for standard input")
	cobra.CheckErr(cmd.MarkFlagFilename("filename", manifestExtensions...))
	return func(args []string) (*manifest.Set, error) {
		files, err := manifestFiles(slices.Concat(*named, args))
		if err != nil {
			return nil, err
		}
		var set manifest.Set
		for _, file := range files {
			content, err := readText(cmd, file, manifest.MaxBytes)
			if err != nil {
				return nil, err
			}
			if err := set.Read(displayName(file), content); err != nil {
				return nil, err
			}
		}
		return &set, nil
	}
}

// manifestFiles replaces each folder by the manifests directly in it.
func manifestFiles(paths []string) (files []string, err error) {
	if len(paths) == 0 {
		return nil, badInputf("name the manifests with -f FILE")
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, unreadable(path, err)
		}
		before := len(files)
		for _, entry := range entries {
			extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(entry.Name()), "."))
			if !entry.IsDir() && slices.Contains(manifestExtensions, extension) {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
		if len(files) == before {
			return nil, badInputf("%s: the folder holds no .yaml, .yml or .json file", path)
		}
	}
	return files, nil
}
