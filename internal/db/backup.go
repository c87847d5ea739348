package db

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/pressly/goose/v3"
)

// ErrHasData is Restore's refusal to replace an arcade unasked.
var ErrHasData = errors.New("the database already holds an arcade")

// ErrNotBackup marks a file that is no backup, is damaged, or is from a newer release.
var ErrNotBackup = errors.New("not a usable arcade backup")

const (
	selectSchemaVersion = `SELECT MAX(version_id) FROM goose_db_version`
	selectHasData       = `SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM matches)
		OR EXISTS (SELECT 1 FROM bans) OR EXISTS (SELECT 1 FROM audit)`
)

// source is a database that a backup can copy.
type source struct {
	// size is about what the copy takes.
	size int64
	// copyTo fills an empty file with one moment of the arcade.
	copyTo func(snapshot string) error
}

// Backup writes the arcade as it is at one moment, with the given files, as
// one archive. Servers may be running. The format is the same for both databases.
// backupDir is the folder that w writes to, or empty if it has none.
func Backup(ctx context.Context, opts Options, w io.Writer, backupDir string, files map[string][]byte) error {
	write := func(from source) error {
		return withScratch(scratchPlaces(backupDir, opts.Dir), from.size, func(snapshot string) error {
			return archiveCopy(ctx, from, snapshot, w, files)
		})
	}
	if opts.URL != "" {
		return postgresSource(ctx, opts.URL, write)
	}
	return sqliteSource(ctx, filepath.Join(opts.Dir, databaseFile), write)
}

// sqliteSource is the arcade in a SQLite file, as a backup reads it.
func sqliteSource(ctx context.Context, live string, use func(source) error) error {
	if found, err := findDatabase(live); err != nil {
		return err
	} else if !found {
		return fmt.Errorf("there is no arcade to back up: %s is missing", live)
	}
	return withSQLite(live, func(db *sql.DB) error {
		var size int64
		err := db.QueryRowContext(ctx, `SELECT (page_count - freelist_count) * page_size
			FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&size)
		if err != nil {
			return fmt.Errorf("read the database: %w", err)
		}
		return use(source{size, func(snapshot string) error {
			_, err := db.ExecContext(ctx, `VACUUM INTO $1`, snapshot)
			return errors.Join(err, db.Close())
		}})
	})
}

func archiveCopy(ctx context.Context, from source, snapshot string, w io.Writer, files map[string][]byte) error {
	if err := writeNew(snapshot, bytes.NewReader(nil)); err != nil {
		return err
	}
	if err := from.copyTo(snapshot); err != nil {
		return fmt.Errorf("copy the database: %w", err)
	}
	if err := withSQLite(snapshot, func(db *sql.DB) error { return checkIntegrity(ctx, db) }); err != nil {
		return err
	}
	file, err := os.Open(snapshot)
	if err != nil {
		return err
	}
	// A broken pipe ends the process at once, so the copy loses its name now, where the system allows that.
	_ = os.RemoveAll(filepath.Dir(snapshot))
	return errors.Join(writeArchive(ctx, w, file, files), file.Close())
}

// CheckBackup tests a backup from end to end, and returns the files kept with it.
func CheckBackup(ctx context.Context, opts Options, path string) (files map[string][]byte, err error) {
	err = withBackup(ctx, path, func(backup *openArchive) error {
		files = backup.files
		return withScratch(scratchPlaces(filepath.Dir(path), opts.Dir), backup.databaseSize, func(snapshot string) error {
			return unpack(ctx, path, backup, snapshot)
		})
	})
	return files, err
}

// Restored is what Restore has done.
type Restored struct {
	// Private says that the backup's arcade, or the one that it replaced, had been private.
	Private bool
	// Kept is where the replaced SQLite database now is, if there was one.
	Kept string
}

// Restore checks a backup and makes it the arcade, all or nothing. It refuses
// while a server runs, and returns ErrHasData unless overwrite allows that.
// A private arcade stays private, whatever the backup says.
func Restore(ctx context.Context, opts Options, path string, overwrite bool) (done Restored, err error) {
	err = withBackup(ctx, path, func(backup *openArchive) (err error) {
		upgrade := func(snapshot string) error {
			if err := unpack(ctx, path, backup, snapshot); err != nil {
				return err
			}
			return migrateFile(ctx, snapshot)
		}
		if opts.URL == "" {
			done, err = replaceSQLite(ctx, opts.Dir, upgrade, overwrite)
			return err
		}
		return withScratch(scratchPlaces(filepath.Dir(path), opts.Dir), backup.databaseSize, func(snapshot string) error {
			if err := upgrade(snapshot); err != nil {
				return err
			}
			return withSQLite(snapshot, func(from *sql.DB) (err error) {
				done.Private, err = importPostgres(ctx, opts, from, overwrite)
				return err
			})
		})
	})
	return done, err
}

func withBackup(ctx context.Context, path string, use func(*openArchive) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	backup, err := readArchive(interruptible{ctx, file})
	if err != nil {
		return unusable(ctx, path, err)
	}
	return use(backup)
}

// unpack leaves a sound database at snapshot, with a schema that this release knows.
func unpack(ctx context.Context, path string, backup *openArchive, snapshot string) error {
	err := backup.extract(snapshot)
	if err == nil {
		err = withSQLite(snapshot, func(db *sql.DB) error {
			if err := checkIntegrity(ctx, db); err != nil {
				return err
			}
			_, err := checkSchema(ctx, db, goose.DialectSQLite3)
			return err
		})
	}
	if errors.Is(err, syscall.ENOSPC) {
		return fmt.Errorf("%w in %s for the backup's database of %s; free some",
			errNoRoom, filepath.Dir(filepath.Dir(snapshot)), mebibytes(backup.databaseSize))
	} else if err != nil {
		return unusable(ctx, path, err)
	}
	return nil
}

// unusable blames the backup, unless reading it was interrupted.
func unusable(ctx context.Context, path string, fault error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fmt.Errorf("%s is %w: %w", path, ErrNotBackup, fault)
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

// replaceSQLite swaps whole files, so that it also mends a database that cannot
// be opened. write makes the new one, which may use all of the disk: with the
// folder locked, there is no server to starve.
func replaceSQLite(ctx context.Context, dir string, write func(path string) error, overwrite bool) (done Restored, err error) {
	lock, err := lockFolder(dir)
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	live := filepath.Join(dir, databaseFile)
	if !overwrite {
		if err := refuseData(ctx, live); err != nil {
			return done, err
		}
	}
	wasPrivate := PrivateFolder(ctx, dir)
	folder, err := os.MkdirTemp(dir, scratchPrefix)
	if err != nil {
		return done, err
	}
	err = useScratch(folder, func(snapshot string) error {
		if err := write(snapshot); err != nil {
			return err
		}
		if wasPrivate {
			if err := markPrivateFile(ctx, snapshot); err != nil {
				return err
			}
		}
		done.Private = PrivateFolder(ctx, folder)
		if overwrite && (exists(live) || exists(live+logSuffix)) {
			done.Kept = filepath.Join(dir, beforeRestore)
			if err := keepDatabase(live, done.Kept); err != nil {
				return err
			}
		}
		if err := install(snapshot, live); err != nil {
			return err
		}
		return markStopped(live)
	})
	return done, err
}

// refuseData returns ErrHasData unless there is surely nothing to lose at live.
func refuseData(ctx context.Context, live string) error {
	found, err := findDatabase(live)
	if err != nil {
		return fmt.Errorf("%w, or what is left of one", ErrHasData)
	}
	if !found {
		return nil
	}
	var hasData bool
	err = withSQLite(live, func(db *sql.DB) error { return db.QueryRowContext(ctx, selectHasData).Scan(&hasData) })
	if err != nil {
		return fmt.Errorf("%w, which cannot be read (%w)", ErrHasData, err)
	}
	if hasData {
		return ErrHasData
	}
	return nil
}

func withSQLite(path string, use func(*sql.DB) error) error {
	db, err := connectSQLite(path)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}
