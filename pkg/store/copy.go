package store

import (
	"context"
	"errors"
	"slices"
)

// CopyTo copies a finished artifact to another store, verifying each object, and
// reports whether there was anything to copy. A sound, finished artifact there
// is left alone. An interrupted copy is unfinished, and resumes.
func (a Artifact) CopyTo(ctx context.Context, s *Store) (copied bool, err error) {
	there := s.Artifact(a.prefix)
	if err := there.Verify(ctx); !isDamage(err) && !errors.Is(err, ErrNotFound) {
		return false, err
	}
	contents, err := a.Contents(ctx)
	if err != nil {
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
