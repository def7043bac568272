//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"sync"

	"github.com/google/go-cmp/cmp"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/store"
)

// laptopRuns maps manifests to a function that runs them with the CLI, once.
var laptopRuns sync.Map

// laptopResult is one entry of what `qdd run -o json` prints.
type laptopResult struct {
	v1alpha1.ID
	Artifact string
}

func laptopStore() string { return scratch + "/laptop" }

func (s *site) onLaptop(manifests string) (results []laptopResult) {
	s.Helper()
	run, _ := laptopRuns.LoadOrStore(manifests, sync.OnceValues(func() (string, error) {
		return command(manifests, qdd, "run", "-f", "-", "--store", laptopStore(), "-o", "json")
	}))
	out, err := run.(func() (string, error))()
	s.check(err)
	s.check(json.Unmarshal([]byte(out), &results))
	return results
}

// matchLaptop waits for each of the manifests' resources, and requires of it the
// artifact that `qdd run` gives, with tables that are the same byte for byte.
func (s *site) matchLaptop(manifests, location string, excused ...string) {
	s.Helper()
	compared := 0
	for _, want := range s.onLaptop(manifests) {
		if got := s.awaitReady(want.ID, excused...); got != want.Artifact {
			s.Fatalf("%s is %s on the cluster and %s on a laptop", want.ID, got, want.Artifact)
		}
		tables := s.tables(laptopStore(), want.Artifact)
		if diff := cmp.Diff(tables, s.tables(location, want.Artifact)); diff != "" {
			s.Errorf("the tables of %s differ (-laptop +cluster):\n%s", want.ID, diff)
		}
		compared += len(tables)
	}
	if compared == 0 {
		s.Error("there were no tables to compare")
	}
}

// tables verifies an artifact, and describes its Parquet files.
func (s *site) tables(location, prefix string) (tables []store.File) {
	s.Helper()
	st, err := store.Open(s.Context(), location)
	s.check(err)
	defer st.Close()
	s.check(st.Artifact(prefix).Verify(s.Context()))
	contents, err := st.Artifact(prefix).Contents(s.Context())
	s.check(err)
	for _, file := range contents.Files {
		if strings.HasSuffix(file.Name, ".parquet") {
			tables = append(tables, file)
		}
	}
	return tables
}

func dataset(name string) v1alpha1.ID {
	return v1alpha1.ID{Kind: v1alpha1.KindCircuitDataset, Name: name}
}

// manifest returns one YAML document, given the inside of its spec.
func manifest(id v1alpha1.ID, spec string) string {
	return "---\napiVersion: qdd.dev/v1alpha1\nkind: " + id.Kind + "\nmetadata: {name: " + id.Name + "}\nspec: {" + spec + "}\n"
}

const (
	// tinySpec is one pod's work.
	tinySpec = "hamiltonian: {tfim: {qubits: 3}}, size: 200"
	// wideSpec has 24 shards and is reckoned to be worth several pods. Yet it is
	// quick, since its window keeps every circuit and its VQE runs stop at once.
	wideSpec = "hamiltonian: {tfim: {qubits: 7}}, size: 24, window: {max: 100}, vqe: {restarts: 500, maxIterations: 1}, execution: {parallelism: 2}"
)
