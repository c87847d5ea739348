package keyfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"unicode/utf8"

	"arcade.example/arcade/internal/text/textfile"
)

const (
	maxRosterFiles = 5000
	// maxFolderFiles counts all the files and folders within one student's.
	maxFolderFiles    = 100
	maxFolderKeyFiles = 3
	maxRosterBytes    = 256 << 10
	maxFileKeys       = 100
)

// keylessError is about plain text with no trace of a key in it.
type keylessError struct{ error }

var (
	errEmpty = keylessError{errors.New("it holds no keys")}
	// traceOfKey finds what is left of a key, or of a fingerprint, however it was damaged.
	traceOfKey = regexp.MustCompile(`ssh-(rsa|dss|ed25519)|ecdsa-sha2|AAAA|SHA256:|BEGIN .*KEY|PuTTY-User-Key`)
	// markup is how RTF and HTML begin.
	markup = regexp.MustCompile(`(?i)^\s*(\{\\rtf|<[!?a-z])`)
)

// readKeyFile reads one file of a roster.
func readKeyFile(path string) (list, error) {
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err != nil {
		return list{}, textfile.WithoutPath(err)
	} else if !info.Mode().IsRegular() {
		return list{}, errors.New("it is not a plain file")
	}
	text, err := textfile.ReadFile(path, maxRosterBytes)
	if err != nil {
		return list{}, err
	}
	found, err := parse(text)
	switch {
	case err != nil && utf8.ValidString(text) && !traceOfKey.MatchString(text):
		return list{}, keylessError{err}
	case err != nil && markup.MatchString(text):
		return list{}, errors.New("its key is wrapped in RTF or HTML; save it as plain text")
	case err != nil:
		return list{}, err
	case len(found.keys)+found.unusable == 0:
		return list{}, errEmpty
	case len(found.keys) > maxFileKeys:
		return list{}, fmt.Errorf("it has more than the limit of %d keys", maxFileKeys)
	}
	return found, nil
}

// listFolder lists a folder in order, without its clutter.
func listFolder(dir string, limit int) ([]string, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, textfile.WithoutPath(err)
	} else if !info.IsDir() {
		return nil, errors.New("it is not a folder; for one file of keys, use allow-keys")
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil, textfile.WithoutPath(err)
	}
	defer func() { _ = folder.Close() }()
	var files []string
	for len(files) <= limit {
		more, err := folder.Readdirnames(limit)
		if errors.Is(err, io.EOF) {
			slices.Sort(files)
			return slices.DeleteFunc(files, isClutter), nil
		} else if err != nil {
			return nil, textfile.WithoutPath(err)
		}
		files = append(files, more...)
	}
	return nil, fmt.Errorf("it has more than the limit of %d files", limit)
}

// walkFolder lists the files in a folder of dir, at any depth, by their paths from dir.
func walkFolder(dir, folder string) (files []string, err error) {
	paths := []string{folder}
	for at := 0; at < len(paths); at++ {
		path := paths[at]
		if !isFolder(filepath.Join(dir, path)) {
			files = append(files, path)
			continue
		}
		inside, err := listFolder(filepath.Join(dir, path), maxFolderFiles)
		if err != nil {
			return nil, err
		}
		for _, name := range inside {
			paths = append(paths, filepath.Join(path, name))
		}
		if len(paths) > 1+maxFolderFiles {
			return nil, fmt.Errorf("it has more than the limit of %d files", maxFolderFiles)
		}
	}
	return files, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
