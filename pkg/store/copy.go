package store

import (
	"context"
	"errors"
	"slices"
)

// CopyTo copies the artifact's objects to another store, verifying each, and
// reports whether there was anything to copy. A sound, finished artifact there
// is left alone. An interrupted copy is unfinished, and resumes.
func (a Artifact) CopyTo(ctx context.Context, s *Store) (copied bool, err error) {
	there := s.Artifact(a.prefix)
	if err := there.Verify(ctx); !isDamage(err) && !errors.Is(err, ErrNotFound) {
		return false, err
	}
	contents, err := a.Contents(ctx)
	if errors.Is(err, ErrNotFound) {
		return a.copyUnfinished(ctx, there)
	} else if err != nil {
		return false, err
	}
	result, err := a.read(ctx, ResultFile)
	if err != nil {
		return false, err
	}
	if err := there.Delete(ctx, ResultFile); err != nil {
		return false, err
	}
	copyFile := func(ctx context.Context, i int) error {
		f := contents.Files[i]
		if _, err := there.readListed(ctx, f); !isDamage(err) {
			return err
		}
		data, err := a.readListed(ctx, f)
		if err != nil {
			return err
		}
		// What is there is damaged, or was computed on another kind of CPU.
		return s.put(ctx, there.key(f.Name), data, true)
	}
	if i := slices.Index(contents.names(), SpecFile); i >= 0 {
		if err := copyFile(ctx, i); err != nil {
			return false, err
		}
	}
	if err := a.checkEach(ctx, contents.names(), copyFile); err != nil {
		return false, err
	}
	return true, there.write(ctx, ResultFile, result)
}

// copyUnfinished adds the objects that the other artifact lacks, as a second
// worker would.
func (a Artifact) copyUnfinished(ctx context.Context, there Artifact) (copied bool, err error) {
	names, err := a.List(ctx)
	if err != nil {
		return false, err
	}
	present, err := there.List(ctx)
	if err != nil {
		return false, err
	}
	// A result published since the caller looked may list more than these names.
	names = slices.DeleteFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(present, name)
		return found || name == ResultFile
	})
	return len(names) > 0, a.checkEach(ctx, names, func(ctx context.Context, i int) error {
		data, err := a.read(ctx, names[i])
		if errors.Is(err, ErrNotFound) {
			return nil // A running worker has dropped this checkpoint.
		} else if err != nil {
			return err
		}
		return there.write(ctx, names[i], data)
	})
}
