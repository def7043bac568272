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

// For returns a kind's CRD as YAML, or nil if there is no such kind.
func For(kind string) (definition []byte) {
	names, _ := fs.Glob(files, "qdd.dev_"+strings.ToLower(kind)+"*s.yaml")
	if len(names) == 1 {
		definition, _ = files.ReadFile(names[0])
	}
	return definition
}
