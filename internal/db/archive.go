package db

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A backup is a gzipped tar of a SQLite database and, under filesPrefix, the host keys.
const (
	filesPrefix = "files/"
	maxFiles    = 64
	maxFileSize = 1 << 20
)

func writeArchive(ctx context.Context, w io.Writer, snapshot *os.File, files map[string][]byte) error {
	info, err := snapshot.Stat()
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(spare(w), 64<<10)
	zipped := gzip.NewWriter(buffered)
	archive := tar.NewWriter(zipped)
	add := func(name string, size int64, content io.Reader) error {
		if err := archive.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: time.Now().Truncate(time.Second)}); err != nil {
			return err
		}
		_, err := io.Copy(archive, content)
		return err
	}
	for i, name := range slices.Sorted(maps.Keys(files)) {
		size := int64(len(files[name]))
		if err := checkFile(name, size, i); err != nil {
			return err
		}
		if err := add(filesPrefix+name, size, bytes.NewReader(files[name])); err != nil {
			return err
		}
	}
	if err := add(databaseFile, info.Size(), interruptible{ctx, snapshot}); err != nil {
		return err
	}
	return cmp.Or(archive.Close(), zipped.Close(), buffered.Flush())
}

func checkFile(name string, size int64, earlier int) error {
	switch {
	case !filepath.IsLocal(name):
		return fmt.Errorf("the name %q leads outside the data folder", name)
	case size > maxFileSize:
		return fmt.Errorf("%q is larger than %d bytes", name, maxFileSize)
	case earlier >= maxFiles:
		return fmt.Errorf("a backup holds at most %d key files", maxFiles)
	}
	return nil
}

// openArchive is a backup that has been read as far as its database.
type openArchive struct {
	files        map[string][]byte
	databaseSize int64
	zipped       *gzip.Reader
	archive      *tar.Reader
}

func readArchive(r io.Reader) (*openArchive, error) {
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	archive := tar.NewReader(zipped)
	files := map[string][]byte{}
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("it holds no database")
		}
		if err != nil {
			return nil, err
		}
		if header.Name == databaseFile {
			return &openArchive{files, header.Size, zipped, archive}, nil
		}
		name, ok := strings.CutPrefix(header.Name, filesPrefix)
		if !ok {
			return nil, fmt.Errorf("it holds the unknown file %.80q", header.Name)
		}
		if err := checkFile(name, header.Size, len(files)); err != nil {
			return nil, err
		}
		if files[name], err = io.ReadAll(archive); err != nil {
			return nil, err
		}
	}
}

// extract writes the database to a new file, and checks the rest of the archive.
func (a *openArchive) extract(database string) error {
	if err := writeNew(database, a.archive); err != nil {
		return err
	}
	if _, err := a.archive.Next(); !errors.Is(err, io.EOF) {
		return errors.Join(errors.New("it does not end after the database"), err)
	}
	// gzip compares its checksum only at the very end.
	_, err := io.Copy(io.Discard, a.zipped)
	return err
}

// writeNew makes a private file. SQLite's other files inherit a database's mode.
func writeNew(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}
