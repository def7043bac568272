// Package store keeps artifacts in a folder or a bucket.
//
// An artifact is the objects under one prefix, "<kind>/<fingerprint>". It is
// finished once it has a result.json, which lists the others.
//
// Objects are written once: of two writers that race, the first wins and both
// succeed. Each object holds its own format version and SHA-256, so every read
// is verified. A read fails in one of four ways, which call for different
// cures: [ErrNotFound], [DamagedError], [VersionError] and [UnavailableError].
//
// A Store and its artifacts are safe for concurrent use.
package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Store is a folder or a bucket of artifacts.
type Store struct {
	location string
	backend  backend
}

// object is an entry of a listing.
type object struct {
	Key      string
	Bytes    int64
	Modified time.Time
}

// backend moves bytes, and knows nothing of what they mean.
type backend interface {
	// get returns ErrNotFound only if the store is sound and lacks the key.
	get(ctx context.Context, key string) ([]byte, error)
	// put is atomic. Unless told to replace, it leaves an existing object alone.
	put(ctx context.Context, key string, data []byte, replace bool) error
	// list returns the objects at any depth below a folder, in any order.
	list(ctx context.Context, folder string) ([]object, error)
	// remove succeeds if there is no such object.
	remove(ctx context.Context, key string) error
	close() error
}

// Open returns the store in a folder, or at a file, s3, gs, azblob or mem URL.
// Nothing is created before the first write.
func Open(ctx context.Context, location string) (*Store, error) {
	location = strings.TrimSpace(location)
	if location == "" {
		return nil, errors.New("the store's location is empty: give a folder or a URL such as s3://bucket/path")
	}
	if !strings.Contains(location, "://") {
		return &Store{location, folder(location)}, nil
	}
	u, err := url.Parse(location)
	if err != nil || strings.Contains(u.Host, ":") {
		// No bucket has a port. Quote nothing, since this may be a key and its secret.
		return nil, errors.New("the store's URL is malformed: write it as s3://bucket/path or s3://bucket/path?endpoint=https://host:port, with credentials in the environment")
	}
	if u.Scheme == "file" {
		path := u.Host + u.Path
		if u.Host == "localhost" {
			path = u.Path
		}
		if path == "" {
			return nil, errors.New("the store's URL names no folder: write it as file:///path")
		}
		return &Store{path, folder(path)}, nil
	}
	location = u.Scheme + "://" + u.Host + strings.TrimRight(u.Path, "/")
	if u.User != nil {
		return nil, fmt.Errorf("store %s: credentials do not go in the URL: put them in the environment", location)
	}
	if !slices.Contains([]string{"s3", "gs", "azblob", "mem"}, u.Scheme) {
		return nil, fmt.Errorf("store %s: the scheme must be file, s3, gs or azblob", location)
	}
	b, err := openBucket(ctx, u)
	if err != nil {
		return nil, &UnavailableError{Store: location, Cause: withoutQueries(err), Cure: "check the store's URL and credentials"}
	}
	return &Store{location, b}, nil
}

// String returns the store's location without its URL's query, where a
// credential could be.
func (s *Store) String() string { return s.location }

// Close releases the store's connections.
func (s *Store) Close() error { return s.backend.close() }

func (s *Store) get(ctx context.Context, key string) ([]byte, error) {
	if err := checkKey(ctx, key); err != nil {
		return nil, err
	}
	data, err := s.backend.get(ctx, key)
	if errors.Is(err, ErrNotFound) {
		return nil, fmt.Errorf("%s: %w in store %s", key, ErrNotFound, s)
	}
	return data, s.explain(ctx, err)
}

func (s *Store) put(ctx context.Context, key string, data []byte, replace bool) error {
	if err := checkKey(ctx, key); err != nil {
		return err
	}
	return s.explain(ctx, s.backend.put(ctx, key, data, replace))
}

func (s *Store) remove(ctx context.Context, key string) error {
	if err := checkKey(ctx, key); err != nil {
		return err
	}
	return s.explain(ctx, s.backend.remove(ctx, key))
}

// list returns the objects below a folder, sorted.
func (s *Store) list(ctx context.Context, folder string) ([]object, error) {
	if err := checkKey(ctx, folder); err != nil {
		return nil, err
	}
	objects, err := s.backend.list(ctx, folder)
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	objects = slices.DeleteFunc(objects, func(o object) bool { return !isKey(o.Key) })
	slices.SortFunc(objects, func(a, b object) int { return strings.Compare(a.Key, b.Key) })
	return objects, nil
}

// checkKey guards every operation, because keys also come from stored files.
func checkKey(ctx context.Context, key string) error {
	if !isKey(key) {
		return fmt.Errorf("%.200q is not a key of a store", key)
	}
	return ctx.Err()
}

// isKey excludes what could leave the store's folder, and hidden files such as
// those of unfinished writes.
func isKey(key string) bool {
	for part := range strings.SplitSeq(key, "/") {
		if part == "" || part[0] == '.' || strings.ContainsAny(part, "\\\x00") {
			return false
		}
	}
	return true
}
