package db

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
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
	var problem string
	info, err := os.Stat(path)
	switch {
	case err == nil && (info.IsDir() || info.Size() >= smallestDatabase):
		return true, nil
	case err == nil:
		problem = "is empty"
	case !errors.Is(err, fs.ErrNotExist):
		return false, err
	case exists(path):
		problem = "is a link to a missing file"
	case exists(path + logSuffix):
		problem = "is missing, though its log " + databaseFile + logSuffix + " is there"
	case exists(path + markerSuffix):
		problem = "is missing, though this folder has held one"
	default:
		return false, nil
	}
	return false, fmt.Errorf("%s %s: put the file back, or restore a backup with arcade restore --force; "+
		"to start a new arcade, delete %[1]s*", databaseFile, problem)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// ensureDatabase makes a database if there is none. It appears whole or not at
// all, so that a first start that is killed leaves nothing to refuse.
func ensureDatabase(ctx context.Context, path string, log *slog.Logger) error {
	found, err := findDatabase(path)
	if err != nil {
		return err
	}
	if found {
		if exists(path+indexSuffix) && !exists(path+logSuffix) {
			log.Warn("the database's log was removed, so the latest moves may be missing", "file", path+logSuffix)
		}
		return nil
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
	if err := removeSideFiles(path); err != nil {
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

// removeSideFiles removes what SQLite keeps beside a database.
func removeSideFiles(path string) error {
	for _, suffix := range []string{indexSuffix, logSuffix, "-journal"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func removeDatabase(path string) error {
	if err := removeSideFiles(path); err != nil {
		return err
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// An upgrade and a forced restore each keep the database that they last replaced.
const (
	beforeUpgrade = "before-upgrade.db"
	beforeRestore = "before-restore.db"
)

// WayBack says how to return to a database that was kept.
func WayBack(kept string) string {
	live := filepath.Join(filepath.Dir(kept), databaseFile)
	steps := fmt.Sprintf("stop the server, delete %s*, and rename %s to %s", live, kept, databaseFile)
	if exists(kept + logSuffix) {
		steps += fmt.Sprintf(", and %s to %s", kept+logSuffix, databaseFile+logSuffix)
	}
	return steps
}

// upgradeDatabase migrates a copy, and then swaps the files. However it is cut
// short, the earlier release still has a database that it can open.
func upgradeDatabase(ctx context.Context, link string, log *slog.Logger) error {
	path, err := filepath.EvalSymlinks(link)
	if err != nil {
		return err
	}
	var outdated bool
	err = withSQLite(path, func(db *sql.DB) error {
		provider, err := checkedMigrator(ctx, db, goose.DialectSQLite3)
		if err != nil {
			return err
		}
		outdated, err = provider.HasPending(ctx)
		return err
	})
	if err != nil || !outdated {
		return err
	}
	// SQLite removes the log when the last connection closes.
	if exists(path + logSuffix) {
		return errors.New("the database needs an upgrade, but another program has it open, such as a backup: " +
			"let that finish, and start again")
	}
	draft := path + draftSuffix
	kept := filepath.Join(filepath.Dir(path), beforeUpgrade)
	defer func() { _ = removeDatabase(draft) }() // the next try removes it too
	if err := migrateCopy(ctx, path, draft); err != nil {
		return fmt.Errorf("upgrade a copy of the database, which needs as much free room as the database takes: %w", err)
	}
	// With the marker there, a database that goes missing in the swap is not followed by an empty arcade.
	if err := markRunning(link, 0); err != nil {
		return err
	}
	if err := keepDatabase(path, kept); err != nil {
		return err
	}
	if err := install(draft, path); err != nil {
		return err
	}
	log.Warn("upgraded the database, and kept the old one", "copy", kept,
		"to_go_back", WayBack(kept)+"; then start the earlier release")
	return nil
}

func migrateCopy(ctx context.Context, path, draft string) error {
	if err := startDraft(draft); err != nil {
		return err
	}
	// An absolute path cannot be mistaken for a SQLite URI.
	absolute, err := filepath.Abs(draft)
	if err != nil {
		return err
	}
	err = withSQLite(path, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, `VACUUM INTO $1`, absolute)
		return err
	})
	if err != nil {
		return err
	}
	return migrateFile(ctx, draft)
}

func startDraft(draft string) error {
	if err := removeDatabase(draft); err != nil {
		return err
	}
	return writeNew(draft, bytes.NewReader(nil))
}

func migrateFile(ctx context.Context, path string) error {
	return withSQLite(path, func(db *sql.DB) error { return migrate(ctx, db, goose.DialectSQLite3) })
}

// keepDatabase hard-links a closed database and its log, if they exist, to the name kept.
// They keep their own names too until install, so that a crash in between leaves the arcade as it was.
func keepDatabase(path, kept string) error {
	if err := removeDatabase(kept); err != nil {
		return err
	}
	for _, suffix := range []string{"", logSuffix} {
		if !exists(path + suffix) {
			continue
		}
		if os.Link(path+suffix, kept+suffix) == nil {
			continue
		}
		// This file system has no links.
		if err := os.Rename(path+suffix, kept+suffix); err != nil {
			return err
		}
	}
	return nil
}

// logKeptCopies reminds the host of the kept databases, which hold what players have since deleted.
func logKeptCopies(dir string, log *slog.Logger) {
	for _, name := range []string{beforeUpgrade, beforeRestore} {
		kept := filepath.Join(dir, name)
		if exists(kept) {
			log.Info("an earlier database is kept, with all that players have deleted since; delete it once you will not go back",
				"copy", kept)
		}
	}
}
