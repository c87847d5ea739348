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

const selectHasData = `SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM matches)
	OR EXISTS (SELECT 1 FROM bans) OR EXISTS (SELECT 1 FROM audit)`

// Backup writes the arcade as it is at one moment, with the given files, as
// one archive. Servers may be running. The format is the same for both databases.
// backupDir is the folder that w writes to, or empty if it has none.
func Backup(ctx context.Context, opts Options, w io.Writer, backupDir string, files map[string][]byte) error {
	to := destination{w: w, files: files, places: scratchPlaces(backupDir, opts.Dir)}
	if opts.URL != "" {
		return backUpPostgres(ctx, opts.URL, to)
	}
	return backUpSQLite(ctx, filepath.Join(opts.Dir, databaseFile), to)
}

func backUpSQLite(ctx context.Context, live string, to destination) error {
	found, err := findDatabase(live)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("there is no arcade to back up: %s is missing", live)
	}
	return withSQLite(live, func(db *sql.DB) error {
		var size int64
		err := db.QueryRowContext(ctx, `SELECT (page_count - freelist_count) * page_size
			FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&size)
		if err != nil {
			return fmt.Errorf("read the database: %w", err)
		}
		return to.write(ctx, size, func(snapshot string) error {
			_, err := db.ExecContext(ctx, `VACUUM INTO $1`, snapshot)
			return errors.Join(err, db.Close())
		})
	})
}

// destination is where a backup goes, the files that go with it, and where its scratch copy may be made.
type destination struct {
	w      io.Writer
	files  map[string][]byte
	places []place
}

// write has fill copy the arcade, of about size bytes, into an empty scratch file. It then checks and archives that.
func (d destination) write(ctx context.Context, size int64, fill func(snapshot string) error) error {
	return withScratch(d.places, size, func(snapshot string) error {
		if err := writeNew(snapshot, bytes.NewReader(nil)); err != nil {
			return err
		}
		if err := fill(snapshot); err != nil {
			return fmt.Errorf("copy the database: %w", err)
		}
		if err := withSQLite(snapshot, func(db *sql.DB) error { return checkIntegrity(ctx, db) }); err != nil {
			return err
		}
		file, err := os.Open(snapshot)
		if err != nil {
			return err
		}
		// A broken pipe ends the process at once, so the open copy is removed now, where the system allows that.
		_ = os.RemoveAll(filepath.Dir(snapshot))
		return errors.Join(writeArchive(ctx, d.w, file, d.files), file.Close())
	})
}

// CheckBackup tests a backup from end to end, and returns the files kept with it.
func CheckBackup(ctx context.Context, opts Options, path string) (map[string][]byte, error) {
	backup, err := openBackup(ctx, path)
	if err != nil {
		return nil, err
	}
	defer backup.file.Close()
	return backup.files, withScratch(scratchPlaces(filepath.Dir(path), opts.Dir), backup.databaseSize, func(snapshot string) error {
		return backup.unpack(ctx, snapshot)
	})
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
	backup, err := openBackup(ctx, path)
	if err != nil {
		return done, err
	}
	defer backup.file.Close()
	if opts.URL == "" {
		return restoreSQLite(ctx, opts.Dir, backup, overwrite)
	}
	err = withScratch(scratchPlaces(filepath.Dir(path), opts.Dir), backup.databaseSize, func(snapshot string) error {
		if err := backup.unpackAndMigrate(ctx, snapshot); err != nil {
			return err
		}
		return withSQLite(snapshot, func(from *sql.DB) (err error) {
			done.Private, err = restorePostgres(ctx, opts, from, overwrite)
			return err
		})
	})
	return done, err
}

// openBackup reads a backup as far as its database. The caller closes its file.
func openBackup(ctx context.Context, path string) (*openArchive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	backup, err := readArchive(ctx, file)
	if err != nil {
		return nil, errors.Join(unusable(ctx, path, err), file.Close())
	}
	return backup, nil
}

// unpack leaves a sound database at snapshot, with a schema that this release knows.
func (a *openArchive) unpack(ctx context.Context, snapshot string) error {
	err := a.extractAndCheck(ctx, snapshot)
	if errors.Is(err, syscall.ENOSPC) {
		return fmt.Errorf("%w in %s for the backup's database of %s; free some",
			errNoRoom, filepath.Dir(filepath.Dir(snapshot)), mebibytes(a.databaseSize))
	}
	if err != nil {
		return unusable(ctx, a.file.Name(), err)
	}
	return nil
}

func (a *openArchive) extractAndCheck(ctx context.Context, snapshot string) error {
	if err := a.extract(snapshot); err != nil {
		return err
	}
	return withSQLite(snapshot, func(db *sql.DB) error {
		if err := checkIntegrity(ctx, db); err != nil {
			return err
		}
		_, err := checkedMigrator(ctx, db, goose.DialectSQLite3)
		return err
	})
}

func (a *openArchive) unpackAndMigrate(ctx context.Context, snapshot string) error {
	if err := a.unpack(ctx, snapshot); err != nil {
		return err
	}
	return migrateFile(ctx, snapshot)
}

// unusable blames the backup, unless reading it was interrupted.
func unusable(ctx context.Context, path string, cause error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fmt.Errorf("%s is %w: %w", path, ErrNotBackup, cause)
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

// restoreSQLite swaps whole files, so that it also mends a database that cannot be opened.
// It may use all of the disk: the folder is locked, so no server needs the reserve.
func restoreSQLite(ctx context.Context, dir string, backup *openArchive, overwrite bool) (done Restored, err error) {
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
		if err := backup.unpackAndMigrate(ctx, snapshot); err != nil {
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
