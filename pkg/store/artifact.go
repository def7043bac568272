package store

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

const (
	// SpecFile is an artifact's first object. Its field "inputs" lists the
	// prefixes of the artifacts that this one needs.
	SpecFile = "spec.json"
	// ResultFile is an artifact's last object. See [Artifact.Publish].
	ResultFile = "result.json"
)

// Artifact is the objects under one prefix of a store. Their names are relative
// to the prefix, and may hold slashes.
type Artifact struct {
	store   *Store
	prefix  string
	wording wording
}

// Artifact returns the artifact at "<kind>/<fingerprint>", which need not exist.
func (s *Store) Artifact(prefix string) Artifact { return Artifact{store: s, prefix: prefix} }

// Prefix returns the artifact's place in its store.
func (a Artifact) Prefix() string { return a.prefix }

// Store returns the store that holds the artifact.
func (a Artifact) Store() *Store { return a.store }

func (a Artifact) key(name string) string { return a.prefix + "/" + name }

// List returns the names of the artifact's objects, sorted.
func (a Artifact) List(ctx context.Context) ([]string, error) {
	objects, err := a.store.list(ctx, a.prefix)
	names := make([]string, len(objects))
	for i, o := range objects {
		names[i] = strings.TrimPrefix(o.Key, a.key(""))
	}
	return names, err
}

// Delete removes an object, if it exists.
func (a Artifact) Delete(ctx context.Context, name string) error {
	return a.store.remove(ctx, a.key(name))
}

// WriteJSON stores a value that encodes as a JSON object, with the added fields
// "checksum" and "formatVersion".
func (a Artifact) WriteJSON(ctx context.Context, name string, v any) error {
	data, err := sealJSON(a.wording, v)
	if err != nil {
		return fmt.Errorf("encode %s: %w", a.key(name), err)
	}
	return a.write(ctx, name, data)
}

// ReadJSON decodes an object into v, ignoring the fields that v lacks.
func (a Artifact) ReadJSON(ctx context.Context, name string, v any) error {
	data, err := a.read(ctx, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(a.wording.inverse().keys(data), v); err != nil {
		return fmt.Errorf("decode %s: %w", a.key(name), err)
	}
	return nil
}

// WriteBytes stores any bytes. If they hold [SealPlaceholder], the seal takes its
// place and the file keeps its format. Otherwise the seal is a line before
// them, which ReadBytes removes.
func (a Artifact) WriteBytes(ctx context.Context, name string, data []byte) error {
	if at := findSeal(data); at > 0 && bytes.HasPrefix(data[at:], []byte(SealPlaceholder)) {
		return a.write(ctx, name, seal(slices.Clone(data)))
	}
	return a.write(ctx, name, sealLine(data))
}

// ReadBytes returns what WriteBytes was given, with any placeholder filled in.
func (a Artifact) ReadBytes(ctx context.Context, name string) ([]byte, error) {
	data, err := a.read(ctx, name)
	if bytes.HasPrefix(data, []byte(sealMarker)) {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return data, err
}

func (a Artifact) write(ctx context.Context, name string, sealed []byte) error {
	return a.store.put(ctx, a.key(name), sealed, false)
}

// read returns an object's bytes as stored, once they are verified.
func (a Artifact) read(ctx context.Context, name string) ([]byte, error) {
	data, err := a.store.get(ctx, a.key(name))
	if err != nil {
		return nil, err
	}
	if version := formatVersion(data); version > FormatVersion {
		return nil, &VersionError{Key: a.key(name), Version: version}
	}
	if !isSealed(data) {
		return nil, a.damaged(name)
	}
	return data, nil
}

func (a Artifact) damaged(name string, others ...string) error {
	return &DamagedError{Prefix: a.prefix, Name: name, Others: others}
}
