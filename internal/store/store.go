// Package store keeps the arcade in SQLite or PostgreSQL. Both run the same
// queries; they differ in how writes take turns, and PostgreSQL also carries
// notices between nodes.
package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
)

// callLimit is how long a call waits for the database.
const callLimit = 10 * time.Second

var errClosed = errors.New("the store is closed")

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

// database is what differs between the dialects. As an executor, it reads what
// is committed, and commits each exec durably beside other writes.
type database interface {
	executor
	// update runs change in a transaction, with no other update running.
	update(change func(executor) error) error
	// purge drops the earlier copies of rows that have been deleted.
	purge()
	ping(ctx context.Context) error
	close() error
}

// Store is a hall.Store. It is safe for concurrent use.
type Store struct {
	reader
	db    database
	peers hall.Peers
}

var _ hall.Store = (*Store)(nil)

// Open opens the arcade's database for a server, creating or migrating it as needed.
func Open(ctx context.Context, games *engine.Catalog, opts Options) (*Store, error) {
	opts = opts.withDefaults()
	if opts.URL != "" {
		db, err := openPostgres(ctx, opts)
		if err != nil {
			return nil, err
		}
		return newStore(db, games, db.peers, opts.Log)
	}
	db, err := openSQLite(ctx, opts)
	if err != nil {
		return nil, err
	}
	return newStore(db, games, nil, opts.Log)
}

// OpenMemory opens an empty store that is gone once closed.
func OpenMemory(ctx context.Context, games *engine.Catalog) (*Store, error) {
	db, err := openMemory(ctx)
	if err != nil {
		return nil, err
	}
	return newStore(db, games, nil, Options{}.withDefaults().Log)
}

func newStore(db database, games *engine.Catalog, others *peers, log *slog.Logger) (*Store, error) {
	s := &Store{reader: reader{db, games, newSetAside(log)}, db: db}
	if others != nil {
		s.peers = cluster{others, s.reader, &keptCount{}}
	}
	if err := s.renewNameKeys(); err != nil {
		return nil, errors.Join(fmt.Errorf("renew the names' look-alike keys: %w", err), db.close())
	}
	return s, nil
}

// Close waits for the writes under way. Later calls fail.
func (s *Store) Close() error { return s.db.close() }

// Ping reports whether the store can be used now.
func (s *Store) Ping(ctx context.Context) error { return s.db.ping(ctx) }

// Peers connects to the other nodes. It is nil on SQLite, which has none.
func (s *Store) Peers() hall.Peers { return s.peers }

// Update implements hall.Store. A panic in change undoes it and reaches the caller.
func (s *Store) Update(change func(hall.Tx) error) error {
	var erased bool
	err := s.db.update(func(in executor) error { return change(erasingTx{tx{reader{in, s.games, s.aside}}, &erased}) })
	if erased && err == nil {
		s.db.purge()
	}
	return err
}

// SaveMatch implements hall.Store. An ordinary move is a single statement.
func (s *Store) SaveMatch(before, after *match.Match) error {
	if onlyMoved(before, after) {
		return saveMove(s.db, before, after)
	}
	return s.Update(func(tx hall.Tx) error { return tx.SaveMatch(before, after) })
}
