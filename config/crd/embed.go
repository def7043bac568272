// Package crd holds the CustomResourceDefinitions that `make generate` derives
// from api/v1alpha1.
package crd

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.yaml
var files embed.FS

// For returns a kind's CRD as YAML.
func For(kind string) ([]byte, error) {
	names, _ := fs.Glob(files, "qdd.dev_"+strings.ToLower(kind)+"*s.yaml")
	if len(names) != 1 {
		return nil, fs.ErrNotExist
	}
	return files.ReadFile(names[0])
}
