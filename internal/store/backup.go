package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// ErrHasData is Restore's refusal to replace an arcade unasked.
var ErrHasData = errors.New("the database already holds an arcade")

const (
	selectSchemaVersion = `SELECT MAX(version_id) FROM goose_db_version`
	selectHasData       = `SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM matches)
		OR EXISTS (SELECT 1 FROM bans) OR EXISTS (SELECT 1 FROM audit)`
)

// Backup writes the arcade as it is at one moment, with the given files, as
// one archive. Servers may be running. The format is the same for both databases.
func Backup(ctx context.Context, opts Options, w io.Writer, files map[string][]byte) error {
	live := filepath.Join(opts.Dir, databaseFile)
	if _, err := os.Stat(live); opts.URL == "" && err != nil {
		return fmt.Errorf("there is no arcade to back up: %w", err)
	}
	return withScratch(opts.Dir, func(snapshot string) error {
		err := createPrivate(snapshot)
		if err != nil {
			return err
		}
		if opts.URL != "" {
			err = withSQLite(snapshot, func(to *sql.DB) error { return exportPostgres(ctx, opts.URL, to) })
		} else {
			err = withSQLite(live, func(db *sql.DB) error {
				_, err := db.ExecContext(ctx, `VACUUM INTO $1`, snapshot)
				return err
			})
		}
		if err != nil {
			return fmt.Errorf("copy the database: %w", err)
		}
		if err := withSQLite(snapshot, func(db *sql.DB) error { return checkIntegrity(ctx, db) }); err != nil {
			return err
		}
		return writeArchive(w, snapshot, files)
	})
}

// CheckBackup tests a backup from end to end, and returns the files kept with it.
func CheckBackup(path string) (files map[string][]byte, err error) {
	err = withScratch("", func(snapshot string) (err error) {
		files, err = unpack(context.Background(), path, snapshot)
		return err
	})
	return files, err
}

// Restore checks a backup and makes it the arcade, all or nothing. It refuses
// while a server runs, and returns ErrHasData unless overwrite allows that.
func Restore(ctx context.Context, opts Options, path string, overwrite bool) (err error) {
	if opts.URL == "" {
		lock, lockErr := lockFolder(opts.Dir)
		if lockErr != nil {
			return lockErr
		}
		defer func() { err = errors.Join(err, lock.Close()) }()
	}
	return withScratch(opts.Dir, func(snapshot string) error {
		if _, err := unpack(ctx, path, snapshot); err != nil {
			return err
		}
		if opts.URL == "" {
			return replaceSQLite(ctx, filepath.Join(opts.Dir, databaseFile), snapshot, overwrite)
		}
		return withSQLite(snapshot, func(from *sql.DB) error { return importPostgres(ctx, opts.URL, from, overwrite) })
	})
}

// unpack leaves a sound database with today's schema at snapshot.
func unpack(ctx context.Context, path, snapshot string) (map[string][]byte, error) {
	archive, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	files, err := readArchive(archive, snapshot)
	if err = errors.Join(err, archive.Close()); err == nil {
		err = withSQLite(snapshot, func(db *sql.DB) error {
			if err := checkIntegrity(ctx, db); err != nil {
				return err
			}
			return migrate(ctx, db, goose.DialectSQLite3)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable arcade backup: %w", path, err)
	}
	return files, nil
}

func checkIntegrity(ctx context.Context, db *sql.DB) error {
	var (
		verdict          string
		orphans, version int
	)
	err := db.QueryRowContext(ctx, `SELECT (SELECT * FROM pragma_integrity_check LIMIT 1),
		(SELECT COUNT(*) FROM pragma_foreign_key_check), (`+selectSchemaVersion+`)`).Scan(&verdict, &orphans, &version)
	switch {
	case err != nil:
		return fmt.Errorf("check the database: %w", err)
	case verdict != "ok":
		return fmt.Errorf("the database is damaged: %s", verdict)
	case orphans > 0:
		return fmt.Errorf("the database is damaged: %d rows refer to missing ones", orphans)
	}
	return nil
}

// replaceSQLite swaps whole files, so that it also mends a database that cannot be opened.
func replaceSQLite(ctx context.Context, live, snapshot string, overwrite bool) error {
	if _, err := os.Stat(live); !overwrite && !errors.Is(err, fs.ErrNotExist) {
		var hasData bool
		err := withSQLite(live, func(db *sql.DB) error { return db.QueryRowContext(ctx, selectHasData).Scan(&hasData) })
		if err != nil {
			return fmt.Errorf("%w, which cannot be read (%w)", ErrHasData, err)
		}
		if hasData {
			return ErrHasData
		}
	}
	// An old log would be played into the new file.
	for _, suffix := range []string{"-wal", "-shm", "-journal"} {
		if err := os.Remove(live + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.Rename(snapshot, live); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(live))
	if err != nil {
		return err
	}
	// Not every system can flush a folder.
	_ = folder.Sync()
	return folder.Close()
}

// withScratch lends a path in a private folder: under dir if that can be
// written, since it has room for a database, and otherwise the system's.
func withScratch(dir string, use func(path string) error) error {
	folder, err := os.MkdirTemp(dir, ".arcade-scratch-")
	if err != nil {
		if folder, err = os.MkdirTemp("", ".arcade-scratch-"); err != nil {
			return err
		}
	}
	// An absolute path cannot be mistaken for a SQLite URI.
	path, err := filepath.Abs(filepath.Join(folder, databaseFile))
	if err == nil {
		err = use(path)
	}
	return errors.Join(err, os.RemoveAll(folder))
}

func withSQLite(path string, use func(*sql.DB) error) error {
	db, err := connectSQLite(path)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}
