package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"qdd.dev/qdd/internal/version"
)

// transfers is how many objects are in flight, and so in memory, at once.
const transfers = 4

// Contents is the part of every result.json that Publish adds.
type Contents struct {
	ProgramVersion string `json:"programVersion"`
	Files          []File `json:"files"`
}

// File describes one object of a finished artifact.
type File struct {
	Name string `json:"name"`
	// SHA256 is of the whole file, as sha256sum prints it.
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
	// Rows is zero unless the file is a table.
	Rows int64 `json:"rows"`
}

// Scratch opens the names of the objects that only unfinished work needs.
const Scratch = "scratch/"

// Publish finishes the artifact. It verifies every object but those in [Scratch],
// and writes result.json with the fields of result and of [Contents].
func (a Artifact) Publish(ctx context.Context, result any) error {
	names, err := a.List(ctx)
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == ResultFile || strings.HasPrefix(name, Scratch) })
	files := make([]File, len(names))
	err = a.checkEach(ctx, names, func(ctx context.Context, i int) error {
		data, err := a.read(ctx, names[i])
		if err != nil {
			return err
		}
		files[i] = File{Name: names[i], SHA256: sum(data), Bytes: int64(len(data))}
		if isParquet(data) {
			files[i].Rows, err = countRows(data)
		}
		return err
	})
	if err != nil {
		return err
	}
	data, err := sealJSON(a.wording, result, Contents{ProgramVersion: version.Version, Files: files})
	if err != nil {
		return fmt.Errorf("encode %s: %w", a.key(ResultFile), err)
	}
	return a.write(ctx, ResultFile, data)
}

// Contents lists a finished artifact. An unfinished one gives [ErrNotFound].
func (a Artifact) Contents(ctx context.Context) (Contents, error) {
	var contents Contents
	err := a.ReadJSON(ctx, ResultFile, &contents)
	return contents, err
}

// Verify checks a finished artifact against its result.json. An unfinished one
// gives [ErrNotFound].
func (a Artifact) Verify(ctx context.Context) error {
	contents, err := a.Contents(ctx)
	if err != nil {
		return err
	}
	return a.checkEach(ctx, contents.names(), func(ctx context.Context, i int) error {
		_, err := a.readListed(ctx, contents.Files[i])
		return err
	})
}

// partSuffix ends the name of a table's file, whether or not it is one of many.
var partSuffix = regexp.MustCompile(`([-/]\d+)*\.parquet$`)

// Tables returns each table's files in order. "steps.parquet", "steps-01.parquet"
// and "steps/01.parquet" would all belong to the table "steps".
func (c Contents) Tables() map[string][]string {
	tables := map[string][]string{}
	for _, f := range c.Files {
		if at := partSuffix.FindStringIndex(f.Name); at != nil {
			table := f.Name[:at[0]]
			tables[table] = append(tables[table], f.Name)
		}
	}
	for _, files := range tables {
		// A number that outgrows its padding still comes last.
		slices.SortStableFunc(files, func(a, b string) int { return len(a) - len(b) })
	}
	return tables
}

func (c Contents) names() []string {
	names := make([]string, len(c.Files))
	for i, f := range c.Files {
		names[i] = f.Name
	}
	return names
}

// readListed returns an object's bytes if they are those that result.json lists.
func (a Artifact) readListed(ctx context.Context, f File) ([]byte, error) {
	data, err := a.store.get(ctx, a.key(f.Name))
	switch {
	case err != nil && !errors.Is(err, ErrNotFound):
		return nil, err
	case err == nil && sum(data) == f.SHA256:
		return data, nil
	case formatVersion(data) > FormatVersion:
		return nil, &VersionError{Key: a.key(f.Name), Version: formatVersion(data)}
	}
	return nil, a.damaged(f.Name)
}

// checkEach calls check for each object, a few at a time. It carries on past
// damage, so that one repair can mend it all.
func (a Artifact) checkEach(ctx context.Context, names []string, check func(ctx context.Context, i int) error) error {
	damaged := make([]string, len(names))
	err := inParallel(ctx, len(names), func(ctx context.Context, i int) error {
		err := check(ctx, i)
		if isDamage(err) || errors.Is(err, ErrNotFound) {
			damaged[i] = names[i]
			return nil
		}
		return err
	})
	damaged = slices.DeleteFunc(damaged, func(name string) bool { return name == "" })
	if err == nil && len(damaged) > 0 {
		return a.damaged(damaged[0], damaged[1:]...)
	}
	return err
}

func isDamage(err error) bool {
	_, ok := errors.AsType[*DamagedError](err)
	return ok
}

func inParallel(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i := range n {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
