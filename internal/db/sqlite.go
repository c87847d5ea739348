package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"arcade.example/arcade/internal/fault"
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
	// reading is a semaphore for the read pool's connections, and readLimit ends the wait for one.
	// A context on the query itself would start two goroutines for every read.
	reading   chan struct{}
	readLimit time.Duration
	// held is closed in order, once the writer has stopped.
	held    []io.Closer
	closing sync.Once
}

func openSQLite(ctx context.Context, opts Options) (DB, error) {
	lock, err := lockFolder(opts.Dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(opts.Dir, databaseFile)
	db, err := openFile(ctx, path, opts)
	if isDamage(err) {
		err = fmt.Errorf("%w; %s", err, damageRemedy)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), lock.Close())
	}
	db.held = append(db.held, lock)
	return db, nil
}

func openFile(ctx context.Context, path string, opts Options) (*sqliteDB, error) {
	if err := ensureDatabase(ctx, path, opts.Log); err != nil {
		return nil, err
	}
	if err := verifyDatabase(ctx, path, opts.Log); err != nil {
		return nil, err
	}
	if err := upgradeDatabase(ctx, path, opts.Log); err != nil {
		return nil, err
	}
	logKeptCopies(opts.Dir, opts.Log)
	pool, err := connectSQLite(path, "journal_mode(WAL)", "synchronous(FULL)",
		"journal_size_limit(16777216)", fmt.Sprintf("wal_autocheckpoint(%d)", logPages))
	if err != nil {
		return nil, err
	}
	files, err := watchFiles(ctx, pool, path, opts.Log)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db, err := startSQLite(ctx, pool, files, opts)
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	db.held = append(db.held, files)
	readers, err := connectSQLite(path, "query_only(1)")
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	db.reads = &prepared{on: readers}
	db.reading = make(chan struct{}, sqliteReaders)
	db.readLimit = callLimit
	db.held = append([]io.Closer{readers}, db.held...)
	return db, nil
}

// OpenMemory opens an empty database that is gone once closed.
func OpenMemory(ctx context.Context) (DB, error) {
	pool, err := sql.Open("sqlite", "file::memory:?_pragma=foreign_keys(1)&_pragma=temp_store(MEMORY)")
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	if err := migrate(ctx, pool, goose.DialectSQLite3); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return startSQLite(ctx, pool, nil, Options{}.withDefaults())
}

// startSQLite starts the writer. It owns pool.
func startSQLite(ctx context.Context, pool *sql.DB, files *fileWatch, opts Options) (*sqliteDB, error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	w := startWriter(conn, files, opts.OnCommit)
	return &sqliteDB{writer: w, held: []io.Closer{w.conn, conn, pool}}, nil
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

// connectSQLite returns a pool of one connection to a file that must exist.
func connectSQLite(path string, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	timeout := fmt.Sprintf("busy_timeout(%d)", callLimit.Milliseconds())
	// Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
	pragmas = append(pragmas, timeout, "foreign_keys(1)", "temp_store(MEMORY)", "fullfsync(1)", "checkpoint_fullfsync(1)")
	// Otherwise a deleted row stays in the file until its room is used again.
	pragmas = append(pragmas, "secure_delete(1)")
	settings := url.Values{"mode": {"rw"}, "_pragma": pragmas}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	pool, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	return pool, nil
}

// withSQLite opens a file for as long as use runs.
func withSQLite(path string, use func(*sql.DB) error) error {
	db, err := connectSQLite(path)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

func (db *sqliteDB) Query(each func(Row) error, statement string, args ...any) error {
	return db.read(context.Background(), each, statement, args...)
}

func (db *sqliteDB) read(ctx context.Context, each func(Row) error, statement string, args ...any) error {
	if db.reads == nil {
		return db.Update(func(tx *Tx) error { return tx.Query(each, statement, args...) })
	}
	if err := db.files.lost(); err != nil {
		return err
	}
	select {
	case db.reading <- struct{}{}:
		defer func() { <-db.reading }()
	case <-time.After(db.readLimit):
		return fault.ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.files.checkFailure(sqliteBusy(db.reads.Query(each, statement, args...)))
}

func (db *sqliteDB) Ping(ctx context.Context) error {
	if err := db.files.check(); err != nil {
		return err
	}
	if db.files.touched() {
		// The writer checks who wrote the file before each commit.
		if err := db.Update(func(*Tx) error { return nil }); err != nil {
			return err
		}
	}
	if db.failing.Load() {
		// This always writes a page, so it shows whether the disk has recovered.
		if _, err := db.Exec(`PRAGMA application_id = 0`); err != nil {
			return err
		}
	}
	return db.read(ctx, func(Row) error { return nil }, `SELECT noted FROM pulse`)
}

func (db *sqliteDB) Close() (err error) {
	db.closing.Do(func() {
		close(db.quit)
		<-db.stopped
		for _, resource := range db.held {
			err = errors.Join(err, resource.Close())
		}
	})
	return err
}

func (db *sqliteDB) Peers() *Peers { return nil }

func (db *sqliteDB) Size() (int64, error) {
	return Value[int64](db, `SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()`)
}

// sqliteCode is 0 unless the error is SQLite's own. The low byte is the primary code.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return 0
}

// sqliteBusy marks a wait that ran out as an overload.
func sqliteBusy(err error) error {
	if sqliteCode(err)&0xff == sqlite3.SQLITE_BUSY {
		return busy(err)
	}
	return err
}

// isDamage says that SQLite found its file corrupt, or not a database at all.
func isDamage(err error) bool {
	return sqliteCode(err)&0xff == sqlite3.SQLITE_CORRUPT || sqliteCode(err) == sqlite3.SQLITE_NOTADB
}

// prepared is a SQLite connection, or pool, that compiles each statement once. Statements
// are constants, so there are few.
type prepared struct {
	on interface {
		PrepareContext(ctx context.Context, statement string) (*sql.Stmt, error)
	}
	statements sync.Map
}

func (p *prepared) prepare(statement string) (*sql.Stmt, error) {
	if known, ok := p.statements.Load(statement); ok {
		return known.(*sql.Stmt), nil
	}
	fresh, err := p.on.PrepareContext(context.Background(), statement)
	if err != nil {
		return nil, err
	}
	if known, raced := p.statements.LoadOrStore(statement, fresh); raced {
		return known.(*sql.Stmt), fresh.Close()
	}
	return fresh, nil
}

func (p *prepared) Exec(statement string, args ...any) (int64, error) {
	compiled, err := p.prepare(statement)
	if err != nil {
		return 0, err
	}
	result, err := compiled.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (p *prepared) Query(each func(Row) error, statement string, args ...any) (err error) {
	compiled, err := p.prepare(statement)
	if err != nil {
		return err
	}
	rows, err := compiled.Query(args...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Close frees the compiled statements.
func (p *prepared) Close() (err error) {
	for _, compiled := range p.statements.Range {
		err = errors.Join(err, compiled.(*sql.Stmt).Close())
	}
	return err
}
