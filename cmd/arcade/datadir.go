package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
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
