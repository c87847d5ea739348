package store

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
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

func writeArchive(w io.Writer, database string, files map[string][]byte) (err error) {
	snapshot, err := os.Open(database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, snapshot.Close()) }()
	info, err := snapshot.Stat()
	if err != nil {
		return err
	}
	zipped := gzip.NewWriter(w)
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
	if err := add(databaseFile, info.Size(), snapshot); err != nil {
		return err
	}
	return errors.Join(archive.Close(), zipped.Close())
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

// readArchive writes the archive's database to a new file, and returns the other files.
func readArchive(r io.Reader, database string) (map[string][]byte, error) {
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
			break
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
	if err := writeNew(database, archive); err != nil {
		return nil, err
	}
	if _, err := archive.Next(); !errors.Is(err, io.EOF) {
		return nil, errors.Join(errors.New("it does not end after the database"), err)
	}
	// gzip compares its checksum only at the very end.
	_, err = io.Copy(io.Discard, zipped)
	return files, err
}

func writeNew(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}
