package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
)

// namesFolder holds the store's only objects that change.
const namesFolder = "names"

// Name says which artifact a resource's name last meant.
type Name struct {
	// Kind is in lower case, as in a prefix.
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Prefix string `json:"artifact"`
}

// nameFile hashes the name, which may be too long for a file system.
func nameFile(kind, name string) string {
	return strings.ToLower(kind) + "/" + sum([]byte(name))[:32] + ".json"
}

// SetName records that a resource's name now means the artifact at prefix. It
// writes nothing if that is already so.
func (s *Store) SetName(ctx context.Context, kind, name, prefix string) error {
	old, err := s.Named(ctx, kind, name)
	if err == nil && old == prefix {
		return nil
	}
	if err != nil && !errors.Is(err, ErrNotFound) && !isDamage(err) {
		return err
	}
	data, err := sealJSON(wording{}, Name{Kind: strings.ToLower(kind), Name: name, Prefix: prefix})
	if err != nil {
		return err
	}
	return s.put(ctx, namesFolder+"/"+nameFile(kind, name), data, true)
}

// Named returns the prefix that a name last meant, or [ErrNotFound].
func (s *Store) Named(ctx context.Context, kind, name string) (prefix string, err error) {
	var n Name
	err = s.Artifact(namesFolder).ReadJSON(ctx, nameFile(kind, name), &n)
	return n.Prefix, err
}

// Names returns every name, by kind and then by name. It leaves out a damaged
// record, which the resource's next run replaces.
func (s *Store) Names(ctx context.Context) ([]Name, error) {
	records := s.Artifact(namesFolder)
	files, err := records.List(ctx)
	if err != nil {
		return nil, err
	}
	names := make([]Name, len(files))
	err = records.checkEach(ctx, files, func(ctx context.Context, i int) error {
		return records.ReadJSON(ctx, files[i], &names[i])
	})
	if err != nil && !isDamage(err) {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(n Name) bool { return n.Prefix == "" })
	slices.SortFunc(names, func(a, b Name) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return names, nil
}
