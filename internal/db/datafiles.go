package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
)

const (
	// logSuffix names SQLite's write-ahead log, which holds the latest moves.
	logSuffix = "-wal"
	// indexSuffix names the log's index, which holds nothing that cannot be rebuilt.
	indexSuffix = "-shm"
	// draftSuffix names a database that is being made.
	draftSuffix = ".new"
	// markerSuffix names a file which says that the folder has held a database, and how that was left.
	markerSuffix = "-was-here"
	// smallestDatabase is SQLite's least page size.
	smallestDatabase = 512
)

// findDatabase says whether there is a database at path. It refuses the
// remains of one, which SQLite would take for a new database, deleting its log.
func findDatabase(path string) (found bool, err error) {
	var fault string
	info, err := os.Stat(path)
	switch {
	case err == nil && (info.IsDir() || info.Size() >= smallestDatabase):
		return true, nil
	case err == nil:
		fault = "is empty"
	case !errors.Is(err, fs.ErrNotExist):
		return false, err
	case exists(path):
		fault = "is a link to a missing file"
	case exists(path + logSuffix):
		fault = "is missing, though its log " + databaseFile + logSuffix + " is there"
	case exists(path + markerSuffix):
		fault = "is missing, though this folder has held one"
	default:
		return false, nil
	}
	return false, fmt.Errorf("%s %s: put the file back, or restore a backup with arcade restore --force; "+
		"to start a new arcade, delete %[1]s*", databaseFile, fault)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// ensureDatabase makes a database if there is none. It appears whole or not at
// all, so that a first start that is killed leaves nothing to refuse.
func ensureDatabase(ctx context.Context, path string, log *slog.Logger) error {
	found, err := findDatabase(path)
	if found && exists(path+indexSuffix) && !exists(path+logSuffix) {
		log.Warn("the database's log was removed, so the latest moves may be missing", "file", path+logSuffix)
	}
	if found || err != nil {
		return err
	}
	draft := path + draftSuffix
	if err := startDraft(draft); err != nil {
		return err
	}
	if err := migrateFile(ctx, draft); err != nil {
		return err
	}
	log.Info("starting a new arcade, with no players", "file", path)
	if err := install(draft, path); err != nil {
		return err
	}
	return markStopped(path)
}

// install puts a closed database in the place of whatever is at path.
func install(draft, path string) error {
	// An old log would be played into the new file.
	if err := removeAll(companions(path)); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	// Not every system can flush a folder.
	_ = folder.Sync()
	return folder.Close()
}

// companions are the files that SQLite keeps beside a database.
func companions(path string) []string {
	return []string{path + indexSuffix, path + logSuffix, path + "-journal"}
}

func removeDatabase(path string) error { return removeAll(append(companions(path), path)) }

func removeAll(paths []string) error {
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
