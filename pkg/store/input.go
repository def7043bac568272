package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

const (
	// InputKind is the first part of a pushed input's prefix.
	InputKind = "input"
	inputFile = "data"
)

// InputPrefix returns the prefix of the pushed input with a digest "sha256:<hex>".
func InputPrefix(digest string) string {
	return InputKind + "/" + strings.ToLower(strings.TrimPrefix(digest, "sha256:"))
}

// PutInput stores a user's file as a finished artifact, mending an earlier copy
// that is damaged, and returns its digest, "sha256:<hex>".
func (s *Store) PutInput(ctx context.Context, data []byte) (digest string, err error) {
	digest = "sha256:" + sum(data)
	a := s.Artifact(InputPrefix(digest))
	if err := a.Verify(ctx); !isDamage(err) && !errors.Is(err, ErrNotFound) {
		return digest, err
	}
	if err := a.Delete(ctx, ResultFile); err != nil {
		return "", err
	}
	// The key fixes the bytes, so replacing them can only mend.
	if err := s.put(ctx, a.key(inputFile), sealLine(data), true); err != nil {
		return "", err
	}
	return digest, a.Publish(ctx, map[string]string{"digest": digest})
}

// Input returns the file that was pushed with this digest.
func (s *Store) Input(ctx context.Context, digest string) ([]byte, error) {
	a := s.Artifact(InputPrefix(digest))
	data, err := a.ReadBytes(ctx, inputFile)
	switch {
	case errors.Is(err, ErrNotFound):
		return nil, fmt.Errorf("input %s: %w in store %s: put the file there with qdd push", digest, ErrNotFound, s)
	case err == nil && InputPrefix(sum(data)) != a.prefix:
		return nil, a.damaged(inputFile)
	}
	return data, err
}
