package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// prepareData creates the data folder and checks that it takes a file, so that
// the commonest mistake gets a remedy and not a database's error code.
func prepareData(dir string) error {
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		var probe *os.File
		if probe, err = os.CreateTemp(dir, ".probe-*"); err == nil {
			return errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
	}
	return fmt.Errorf("cannot write to the data folder %s: %w; make it writable for this user, or choose another with --data", dir, withoutPath(err))
}

func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// asFolderOwner gives the files that write makes in dir to the folder's owner.
// Otherwise a restore by root would leave a service unable to read its data.
func asFolderOwner(dir string, write func() error) error {
	folder, err := os.Stat(dir)
	if err != nil {
		return err
	}
	user, group := owner(folder)
	if os.Geteuid() != 0 || user == 0 {
		return write()
	}
	before, err := listFiles(dir)
	if err != nil {
		return err
	}
	writeErr := write()
	after, err := listFiles(dir)
	for name, file := range after {
		if !os.SameFile(before[name], file) {
			err = errors.Join(err, os.Lchown(filepath.Join(dir, name), user, group))
		}
	}
	return errors.Join(writeErr, err)
}

func listFiles(dir string) (map[string]fs.FileInfo, error) {
	entries, err := os.ReadDir(dir)
	files := map[string]fs.FileInfo{}
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil {
			files[entry.Name()] = file
		}
	}
	return files, err
}
