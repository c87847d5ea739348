package db

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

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
		provider, err := checkSchema(ctx, db, goose.DialectSQLite3)
		if err == nil {
			outdated, err = provider.HasPending(ctx)
		}
		return err
	})
	if err != nil || !outdated {
		return err
	}
	// SQLite removes the log when the last connection closes.
	if exists(path + logSuffix) {
		return errors.New("the database needs an upgrade, but another program has it open, such as a backup: let that finish, and start again")
	}
	draft, kept := path+draftSuffix, filepath.Join(filepath.Dir(path), beforeUpgrade)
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
	log.Warn("upgraded the database, and kept the old one", "copy", kept, "to_go_back", WayBack(kept)+"; then start the earlier release")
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

// keepDatabase gives a closed database and its log, whichever there is, the name of an earlier copy.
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

// mentionCopies keeps a host from forgetting files that hold what players have since deleted.
func mentionCopies(dir string, log *slog.Logger) {
	for _, name := range []string{beforeUpgrade, beforeRestore} {
		if kept := filepath.Join(dir, name); exists(kept) {
			log.Info("an earlier database is kept, with all that players have deleted since; delete it once you will not go back", "copy", kept)
		}
	}
}
