package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"arcade.example/arcade/internal/fault"
)

// postgresDB is one node's view of a shared database.
type postgresDB struct {
	pool     *pgxpool.Pool
	peers    *Peers
	onCommit func(time.Duration)
	// turn queues this node's updates, so that they wait without holding connections.
	turn    chan struct{}
	closing sync.Once
}

func openPostgres(ctx context.Context, opts Options) (DB, error) {
	config, err := reach(ctx, opts.URL)
	if err != nil {
		return nil, err
	}
	if err := migratePostgres(ctx, config.ConnConfig, false, opts.Log); err != nil {
		return nil, err
	}
	config.AfterConnect = holdSchema
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	db := &postgresDB{pool: pool, onCommit: opts.OnCommit, turn: make(chan struct{}, 1)}
	if db.peers, err = joinPeers(ctx, db, opts.Log); err != nil {
		pool.Close()
		return nil, err
	}
	return db, nil
}

// pgExecutor runs statements on one connection, within one call's time limit.
type pgExecutor struct {
	ctx  context.Context
	conn *pgx.Conn
}

func (s pgExecutor) Exec(statement string, args ...any) (int64, error) {
	tag, err := s.conn.Exec(s.ctx, statement, args...)
	return tag.RowsAffected(), err
}

func (s pgExecutor) Query(each func(Row) error, statement string, args ...any) error {
	rows, err := s.conn.Query(s.ctx, statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// borrow lends a pooled connection to use, once. Nothing is ever tried again.
func (db *postgresDB) borrow(ctx context.Context, use func(pgExecutor) error) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	conn, err := db.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	// The pool discards a connection that is left in a transaction.
	defer conn.Release()
	err = use(pgExecutor{ctx, conn.Conn()})
	if conn.Conn().IsClosed() && ctx.Err() == nil {
		// What broke this connection has probably broken the others.
		db.pool.Reset()
	}
	return err
}

func (db *postgresDB) Query(each func(Row) error, statement string, args ...any) error {
	return db.markBusy(db.borrow(context.Background(), func(in pgExecutor) error { return in.Query(each, statement, args...) }))
}

func (db *postgresDB) Exec(statement string, args ...any) (rows int64, err error) {
	start := time.Now()
	err = db.borrow(context.Background(), func(in pgExecutor) (err error) {
		rows, err = in.Exec(statement, args...)
		return db.committed(start, err)
	})
	return rows, db.markBusy(err)
}

func (db *postgresDB) Update(change func(*Tx) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), callLimit)
	defer cancel()
	select {
	case db.turn <- struct{}{}:
		defer func() { <-db.turn }()
	case <-ctx.Done():
		return db.markBusy(fmt.Errorf("wait for a turn to write: %w", ctx.Err()))
	}
	start := time.Now()
	err := db.borrow(context.Background(), func(conn pgExecutor) error {
		if _, err := conn.Exec(`BEGIN; SELECT pg_advisory_xact_lock(` + updateLock + `)`); err != nil {
			return err
		}
		tx := &Tx{conn: conn}
		if err := change(tx); err != nil || tx.err != nil {
			// If this fails the connection is discarded, which rolls back too.
			_, _ = conn.Exec(`ROLLBACK`)
			return cmp.Or(err, tx.err)
		}
		_, err := conn.Exec(`COMMIT`)
		return db.committed(start, err)
	})
	return db.markBusy(err)
}

// committed reads the answer to a commit. It surely failed only if it was
// never sent or the database refused it.
func (db *postgresDB) committed(start time.Time, err error) error {
	if err == nil {
		db.onCommit(time.Since(start))
		return nil
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.SeverityUnlocalized == "ERROR" {
		return err
	}
	// pgx also calls it safe to retry when the connection closes while it reads the answer.
	if pgconn.SafeToRetry(err) && !errors.Is(err, pgconn.ErrConnClosed) {
		return err
	}
	return fmt.Errorf("%w: %w", fault.ErrUncertain, err)
}

func (db *postgresDB) Peers() *Peers { return db.peers }

func (db *postgresDB) Size() (int64, error) {
	return Value[int64](db, `SELECT pg_database_size(current_database())`)
}

func (db *postgresDB) Ping(ctx context.Context) error {
	err := db.borrow(ctx, func(in pgExecutor) error { return in.conn.Ping(in.ctx) })
	if err == nil && !db.peers.connected() {
		return errors.New("this node is not yet hearing from the others")
	}
	return db.markBusy(err)
}

func (db *postgresDB) Close() error {
	db.closing.Do(func() {
		db.peers.leave()
		db.pool.Close()
	})
	return nil
}
