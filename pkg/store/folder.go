package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// folder is a store on a file system. gocloud's file driver will not do: it
// never syncs, and its conditional write is not atomic between processes.
type folder string

func (f folder) path(key string) string { return filepath.Join(string(f), filepath.FromSlash(key)) }

func (f folder) get(_ context.Context, key string) ([]byte, error) {
	data, err := os.ReadFile(f.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	return data, err
}

func (f folder) put(_ context.Context, key string, data []byte, replace bool) error {
	name := f.path(key)
	if _, err := os.Stat(name); err == nil && !replace {
		return nil
	}
	dir := filepath.Dir(name)
	// The leading dot hides the draft from listings, globs and pandas.
	draft := filepath.Join(dir, "."+rand.Text()+".tmp")
	file, err := createWithParents(draft)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if replace {
		err = os.Rename(draft, name)
	} else {
		err = linkOnce(draft, name)
	}
	if err != nil {
		return err
	}
	return syncFolder(dir)
}

// createWithParents tries again if another process removes the empty folder
// that it has just made.
func createWithParents(name string) (file *os.File, err error) {
	for range 3 {
		if err = os.MkdirAll(filepath.Dir(name), 0o777); err == nil {
			file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return file, err
}

// linkOnce gives the draft its name, unless another writer was first.
func linkOnce(draft, name string) error {
	err := os.Link(draft, name)
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EPERM) {
		// SMB shares and exFAT have no hard links. There a racing writer may
		// replace the first, though with a whole object.
		if _, err = os.Stat(name); err != nil {
			return os.Rename(draft, name)
		}
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

func syncFolder(name string) error {
	dir, err := os.Open(name)
	if err != nil {
		return err
	}
	// Some network file systems cannot sync a folder, and need not.
	_ = dir.Sync()
	return dir.Close()
}

func (f folder) list(_ context.Context, folder string) ([]object, error) {
	var objects []object
	err := fs.WalkDir(os.DirFS(string(f)), folder, func(key string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				objects = append(objects, object{key, info.Size(), info.ModTime()})
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	return objects, err
}

func (f folder) remove(_ context.Context, key string) error {
	if err := os.Remove(f.path(key)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// As in a bucket, a folder goes with its last object.
	for dir := path.Dir(key); strings.Contains(dir, "/") && os.Remove(f.path(dir)) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}

func (folder) close() error { return nil }
