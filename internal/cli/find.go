package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/internal/spelling"
	"qdd.dev/qdd/pkg/plan"
	"qdd.dev/qdd/pkg/store"
	"qdd.dev/qdd/pkg/task"
)

// artifactHelp ends the help of each command that takes an ARTIFACT.
const artifactHelp = `

ARTIFACT is a resource's name, KIND/NAME, or the start of a fingerprint that
qdd list shows.`

// minFingerprint is the fewest digits that may stand for a fingerprint.
const minFingerprint = 4

// storedKinds lists what a store holds, each kind after those that it can need.
var storedKinds = []string{
	store.InputKind,
	strings.ToLower(v1alpha1.KindCircuitDataset),
	strings.ToLower(v1alpha1.KindHyperSearch),
	strings.ToLower(v1alpha1.KindEnergyModel),
	plan.CheckpointKind,
	strings.ToLower(v1alpha1.KindDreamRun),
}

// readCatalog counts a search's checkpoints among its inputs, since a larger
// budget continues from them.
func readCatalog(ctx context.Context, s *store.Store) (store.Catalog, error) {
	catalog, err := s.Catalog(ctx, storedKinds...)
	if err != nil {
		return nil, err
	}
	for i, e := range catalog {
		if !strings.EqualFold(e.Kind(), v1alpha1.KindDreamRun) || len(e.Inputs) == 0 {
			continue
		}
		p, err := task.ReadPlan(ctx, s.Artifact(e.Prefix))
		if err != nil {
			return nil, err
		}
		if p.Search != nil {
			catalog[i].Inputs = append(catalog[i].Inputs, p.CheckpointPrefix())
		}
	}
	return catalog, nil
}

// findArtifact returns the one finished artifact of a kind that the user means.
// Where nothing was typed, there must be one obvious choice.
func findArtifact(ctx context.Context, s *store.Store, kind, typed string) (store.Artifact, error) {
	catalog, err := s.Catalog(ctx, strings.ToLower(kind))
	if err != nil {
		return store.Artifact{}, err
	}
	e, err := chooseOne(s, catalog, kind, typed)
	return s.Artifact(e.Prefix), err
}

// chooseOne is findArtifact among some entries, which messages call a noun.
func chooseOne(s *store.Store, catalog store.Catalog, noun, typed string) (store.Entry, error) {
	var args []string
	if typed != "" {
		args = append(args, typed)
	}
	found, err := chooseFinished(s, catalog, noun, args)
	if err != nil {
		return store.Entry{}, err
	}
	if len(found) > 1 {
		return store.Entry{}, badInputf("say which %s you mean: %s", noun, references(found))
	}
	return found[0], nil
}

// chooseFinished returns at least one entry: those that the arguments mean, or
// without arguments the finished ones, leaving out those whose names have moved on.
func chooseFinished(s *store.Store, catalog store.Catalog, noun string, args []string) (store.Catalog, error) {
	found, err := choose(s, catalog, noun, args)
	if err != nil {
		return nil, err
	}
	if len(args) == 0 {
		found = catalog.Where(isFinished)
		if named := found.Where(func(e store.Entry) bool { return len(e.Names) > 0 }); len(named) > 0 {
			found = named
		}
	}
	if len(found) == 0 {
		return nil, badInputf("the store %s holds no finished %s", s, noun)
	}
	for _, e := range found {
		if !e.Finished {
			return nil, badInputf("%s is not finished: run its manifest again", reference(e))
		}
	}
	return found, nil
}

// finishedWithInputs leaves out checkpoints, and any input that is being mended.
func finishedWithInputs(catalog, chosen store.Catalog) store.Catalog {
	return catalog.WithInputs(chosen).Where(isFinished)
}

func isFinished(e store.Entry) bool { return e.Finished }

// choose returns the entries that any of the arguments means, in the catalog's
// order. A bare name means the resources of every kind that have it.
func choose(s *store.Store, catalog store.Catalog, noun string, args []string) (store.Catalog, error) {
	chosen := map[string]bool{}
	for _, typed := range args {
		found, err := matches(catalog, typed)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, badInputf("the store %s holds no %s %q: %s", s, noun, typed, adviseName(catalog, typed))
		}
		for _, e := range found {
			chosen[e.Prefix] = true
		}
	}
	return catalog.Where(func(e store.Entry) bool { return chosen[e.Prefix] }), nil
}

func matches(catalog store.Catalog, typed string) (store.Catalog, error) {
	// Only the last two parts count, so that an artifact's folder will do too.
	parts := strings.Split(strings.TrimRight(filepath.ToSlash(typed), "/"), "/")
	word := parts[len(parts)-1]
	if len(parts) > 1 {
		kind := strings.ToLower(parts[len(parts)-2])
		catalog = catalog.Where(func(e store.Entry) bool {
			return slices.Contains([]string{e.Kind(), e.Kind() + "s", e.Kind() + "es"}, kind)
		})
	}
	if named := catalog.Where(func(e store.Entry) bool { return slices.Contains(e.Names, word) }); len(named) > 0 {
		return named, nil
	}
	digits := strings.TrimPrefix(strings.ToLower(word), "sha256:")
	found := catalog.Where(func(e store.Entry) bool {
		return len(digits) >= minFingerprint && strings.HasPrefix(e.Fingerprint(), digits)
	})
	if len(found) > 1 {
		return nil, badInputf("%q starts the fingerprints of %s: give more digits", typed, references(found))
	}
	return found, nil
}

func adviseName(catalog store.Catalog, typed string) string {
	var known []string
	for _, e := range catalog {
		for _, name := range e.Names {
			known = append(known, name, e.Kind()+"/"+name)
		}
	}
	if nearest := spelling.Nearest(typed, known); nearest != "" {
		return fmt.Sprintf("did you mean %s?", nearest)
	}
	return "qdd list shows what it holds"
}

// reference returns what a user can type for an entry.
func reference(e store.Entry) string {
	if len(e.Names) > 0 {
		return e.Kind() + "/" + e.Names[0]
	}
	return e.Prefix
}

func references(entries store.Catalog) string {
	const most = 12
	var all []string
	for _, e := range entries[:min(len(entries), most)] {
		all = append(all, reference(e))
	}
	if len(entries) > most {
		all = append(all, "or another from qdd list")
	}
	return strings.Join(all, ", ")
}
