package db

import (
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
	config, err := checkAddress(ctx, opts.URL)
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
	db.peers, err = joinPeers(ctx, db, opts.Log)
	if err != nil {
		pool.Close()
		return nil, err
	}
	return db, nil
}

// pgConn runs statements on one connection, within one call's time limit.
type pgConn struct {
	ctx  context.Context
	conn *pgx.Conn
}

func (s pgConn) Exec(statement string, args ...any) (int64, error) {
	tag, err := s.conn.Exec(s.ctx, statement, args...)
	return tag.RowsAffected(), err
}

func (s pgConn) Query(each func(Row) error, statement string, args ...any) error {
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

// withConn calls use with a pooled connection. It never retries.
func (db *postgresDB) withConn(ctx context.Context, use func(pgConn) error) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	conn, err := db.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	// The pool discards a connection that is left in a transaction.
	defer conn.Release()
	err = use(pgConn{ctx, conn.Conn()})
	if conn.Conn().IsClosed() && ctx.Err() == nil {
		// What broke this connection has probably broken the others.
		db.pool.Reset()
	}
	return err
}

func (db *postgresDB) Query(each func(Row) error, statement string, args ...any) error {
	err := db.withConn(context.Background(), func(in pgConn) error { return in.Query(each, statement, args...) })
	return db.markBusy(err)
}

func (db *postgresDB) Exec(statement string, args ...any) (rows int64, err error) {
	start := time.Now()
	err = db.withConn(context.Background(), func(in pgConn) (err error) {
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
	err := db.withConn(context.Background(), func(conn pgConn) error {
		if _, err := conn.Exec(`BEGIN; SELECT pg_advisory_xact_lock(` + updateLock + `)`); err != nil {
			return err
		}
		tx := &Tx{conn: conn}
		if err := tx.run(change); err != nil {
			// If this fails the connection is discarded, which rolls back too.
			_, _ = conn.Exec(`ROLLBACK`)
			return err
		}
		_, err := conn.Exec(`COMMIT`)
		return db.committed(start, err)
	})
	return db.markBusy(err)
}

// committed times a commit, or marks its failure as uncertain. It surely failed only if it was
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
	return uncertain(err)
}

func (db *postgresDB) Peers() *Peers { return db.peers }

func (db *postgresDB) Size() (int64, error) {
	return Value[int64](db, `SELECT pg_database_size(current_database())`)
}

func (db *postgresDB) Ping(ctx context.Context) error {
	err := db.withConn(ctx, func(in pgConn) error { return in.conn.Ping(in.ctx) })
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

// PostgreSQL's error codes.
const (
	deadlockDetected   = "40P01"
	tooManyConnections = "53300"
	lockNotAvailable   = "55P03"
	queryCanceled      = "57014"
	undefinedTable     = "42P01"
)

// markBusy tells an overload from an outage. A wait that runs out could be
// either, so the listener decides: it finds a silent database within callLimit.
func (db *postgresDB) markBusy(err error) error {
	if err == nil || errors.Is(err, fault.ErrUncertain) {
		return err
	}
	switch postgresCode(err) {
	case deadlockDetected, tooManyConnections, lockNotAvailable, queryCanceled:
		return busy(err)
	}
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	if !unreachable && errors.Is(err, context.DeadlineExceeded) && db.peers.connected() {
		return busy(err)
	}
	return err
}

// postgresCode is empty unless PostgreSQL itself refused.
func postgresCode(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}
