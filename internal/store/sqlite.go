package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // registers the driver
)

const (
	databaseFile = "arcade.db"
	lockFile     = "arcade.lock"
	// sqliteReaders is the size of the read pool.
	sqliteReaders = 4
)

// sqliteDB sends every write through one writer, and reads beside it.
type sqliteDB struct {
	*writer
	// reads is nil in memory, where the writer has the only connection.
	reads *prepared
	// held is closed in order, once the writer has stopped.
	held    []io.Closer
	closing sync.Once
}

func openSQLite(ctx context.Context, opts Options) (*sqliteDB, error) {
	lock, err := lockFolder(opts.Dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(opts.Dir, databaseFile)
	db, err := openFile(ctx, path, opts)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), lock.Close())
	}
	db.held = append(db.held, lock)
	return db, nil
}

func openFile(ctx context.Context, path string, opts Options) (*sqliteDB, error) {
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	// Every move waits for a checkpoint, so they are as rare as a 16 MiB log allows.
	pool, err := connectSQLite(path, "journal_mode(WAL)", "synchronous(FULL)",
		"journal_size_limit(16777216)", "wal_autocheckpoint(4000)")
	if err != nil {
		return nil, err
	}
	db, err := startSQLite(ctx, pool, opts)
	if err != nil {
		return nil, err
	}
	readers, err := connectSQLite(path, "query_only(1)")
	if err != nil {
		return nil, errors.Join(err, db.close())
	}
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	db.reads = &prepared{on: readers}
	db.held = append([]io.Closer{readers}, db.held...)
	return db, nil
}

func openMemory(ctx context.Context) (*sqliteDB, error) {
	pool, err := sql.Open("sqlite", "file::memory:?_pragma=foreign_keys(1)&_pragma=temp_store(MEMORY)")
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	return startSQLite(ctx, pool, Options{}.withDefaults())
}

// startSQLite migrates the database and starts its writer. It owns pool.
func startSQLite(ctx context.Context, pool *sql.DB, opts Options) (*sqliteDB, error) {
	if err := migrate(ctx, pool, goose.DialectSQLite3); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	writes := &prepared{on: conn}
	return &sqliteDB{writer: startWriter(writes, opts.OnCommit), held: []io.Closer{writes, conn, pool}}, nil
}

// lockFolder makes the data folder and keeps other servers out of it.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("another arcade server is running on %s: stop it first", dir)
	}
	return lock, nil
}

// createPrivate makes an empty database whose mode SQLite's other files inherit.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// connectSQLite returns a pool of one connection to a file that must exist.
func connectSQLite(path string, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	busy := fmt.Sprintf("busy_timeout(%d)", callLimit.Milliseconds())
	settings := url.Values{"mode": {"rw"}, "_pragma": append([]string{busy, "foreign_keys(1)", "temp_store(MEMORY)"}, pragmas...)}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	pool, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	return pool, nil
}

func (db *sqliteDB) query(each func(row) error, statement string, args ...any) error {
	if db.reads == nil {
		return db.update(func(in session) error { return in.query(each, statement, args...) })
	}
	return db.reads.query(each, statement, args...)
}

func (db *sqliteDB) ping(context.Context) error {
	if db.failing.Load() {
		// This always writes a page, so it shows whether the disk has recovered.
		if _, err := db.exec(`PRAGMA user_version = 0`); err != nil {
			return err
		}
	}
	_, err := all(db, itself[int64], `SELECT noted FROM pulse`)
	return err
}

func (db *sqliteDB) close() (err error) {
	db.closing.Do(func() {
		db.stop()
		for _, resource := range db.held {
			err = errors.Join(err, resource.Close())
		}
	})
	return err
}
