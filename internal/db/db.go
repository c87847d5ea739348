// Package db is transactions, migrations and backups, on SQLite or PostgreSQL. Both run the
// same statements, which belong to the features. They differ in how writes take turns, and
// PostgreSQL also carries notices between nodes.
package db

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"arcade.example/arcade/internal/fault"
)

// callLimit is how long a call waits for the database.
const callLimit = 10 * time.Second

var errClosed = errors.New("the database is closed")

// busy marks an error as an overload, not an outage.
func busy(cause error) error { return fmt.Errorf("%w: %w", fault.ErrBusy, cause) }

// uncertain marks the error of a commit that may have happened.
func uncertain(cause error) error { return fmt.Errorf("%w: %w", fault.ErrUncertain, cause) }

// Options says where the arcade is kept.
type Options struct {
	// Dir is the data folder, which holds the SQLite database unless URL is set.
	Dir string
	// URL names a PostgreSQL database.
	URL string
	// Log may be nil.
	Log *slog.Logger
	// OnCommit, if set, is told how long each commit took.
	OnCommit func(time.Duration)
}

func (o Options) withDefaults() Options {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	if o.OnCommit == nil {
		o.OnCommit = func(time.Duration) {}
	}
	return o
}

// DB is an open database. It is safe for concurrent use, and a write is durable when it returns.
// Every call has the database's own time limit: a player who leaves must not abandon a commit.
type DB interface {
	Reader
	// Exec commits one statement beside any other writes, and returns the number of rows that it changed.
	Exec(statement string, args ...any) (int64, error)
	// Update runs change once, all or nothing, with no other Update running on any node.
	// It returns change's error unwrapped. A panic in change undoes it and reaches the caller.
	Update(change func(*Tx) error) error
	// Size is in bytes. It counts the pages that deleting has freed, which are used again.
	Size() (int64, error)
	// Ping reports whether the database can be used now.
	Ping(ctx context.Context) error
	// Peers connects to the other nodes. It is nil on SQLite, which has none.
	Peers() *Peers
	// Close waits for the writes under way. Later calls fail.
	Close() error
}

// Open opens the arcade's database for a server, creating or migrating it as needed.
func Open(ctx context.Context, opts Options) (DB, error) {
	opts = opts.withDefaults()
	if opts.URL != "" {
		return openPostgres(ctx, opts)
	}
	return openSQLite(ctx, opts)
}

// Reader is a DB or a transaction.
type Reader interface {
	// Query calls each for every row. each must not use the Reader.
	Query(each func(Row) error, statement string, args ...any) error
}

// Row is one row of a query's result.
type Row interface {
	Scan(fields ...any) error
}

// connection runs statements for a transaction.
type connection interface {
	Reader
	Exec(statement string, args ...any) (int64, error)
}

// Tx is the transaction of one Update. Its first failed statement ends it, as
// in PostgreSQL: SQLite may have rolled back by itself, and would commit each later one.
type Tx struct {
	conn   connection
	err    error
	erased bool
}

// run returns change's error, or else that of a statement whose failure change ignored.
func (tx *Tx) run(change func(*Tx) error) error {
	if err := change(tx); err != nil {
		return err
	}
	return tx.err
}

// Query implements Reader.
func (tx *Tx) Query(each func(Row) error, statement string, args ...any) error {
	if tx.err == nil {
		tx.err = tx.conn.Query(each, statement, args...)
	}
	return tx.err
}

// Change runs a statement, and returns the number of rows that it changed.
func (tx *Tx) Change(statement string, args ...any) (rows int64, err error) {
	if tx.err == nil {
		rows, tx.err = tx.conn.Exec(statement, args...)
	}
	return rows, tx.err
}

// Exec runs a statement.
func (tx *Tx) Exec(statement string, args ...any) error {
	_, err := tx.Change(statement, args...)
	return err
}

// MarkErasure says that the transaction deletes a person's words or identity.
// SQLite then keeps no earlier copy of it in its log.
func (tx *Tx) MarkErasure() { tx.erased = true }

// ErrReadOnly is the answer to a write by someone who may only read.
var ErrReadOnly = fault.Refuse(fault.Forbidden, "From here the arcade can only be read. Connect to it to do that.")

// ReadOnly returns a view of a database that refuses writes, and stops reading when ctx ends.
func ReadOnly(ctx context.Context, database DB) DB { return readOnly{database, ctx} }

type readOnly struct {
	DB
	ctx context.Context
}

func (r readOnly) Query(each func(Row) error, statement string, args ...any) error {
	if err := fault.CheckRequest(r.ctx); err != nil {
		return err
	}
	return r.DB.Query(each, statement, args...)
}

func (readOnly) Exec(string, ...any) (int64, error) { return 0, ErrReadOnly }
func (readOnly) Update(func(*Tx) error) error       { return ErrReadOnly }
