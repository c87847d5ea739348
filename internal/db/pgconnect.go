package db

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// lockLimit is how long a migration, a backup or a restore waits for a table.
	// Moves queue up behind such a wait, so it is shorter than theirs.
	lockLimit = 5 * time.Second
	// frozenLimit is how long a silent node keeps the locks of its session.
	frozenLimit = 15 * time.Second
)

// timeouts are all of a session's time limits, in place of any that its role
// or database has. Zero is no limit.
type timeouts struct{ statement, lock, idleInTransaction, idle time.Duration }

// servingTimeouts have the database give up on a statement before we do, so
// that we know it failed, and keep a frozen node from holding its transaction.
func servingTimeouts() timeouts {
	return timeouts{statement: 8 * time.Second, idleInTransaction: 5 * time.Second}
}

// holdingTimeouts are for a session that holds an advisory lock, and never falls silent.
func holdingTimeouts() timeouts {
	return timeouts{lock: lockLimit, idleInTransaction: frozenLimit, idle: frozenLimit}
}

// copyingTimeouts let a backup or a restore take as long as it needs.
func copyingTimeouts() timeouts { return timeouts{lock: lockLimit, idleInTransaction: time.Minute} }

// apply readies a new session, by statements because a pooler refuses settings
// sent at the start. Older servers lack some of them. A commit is durable
// whatever the database's default.
func (t timeouts) apply(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	_, err := conn.Exec(ctx, fmt.Sprintf(`
		SET statement_timeout = %d;
		SET lock_timeout = %d;
		SET idle_in_transaction_session_timeout = %d;
		SET default_transaction_isolation = 'read committed';
		SELECT set_config(name, value, false) FROM (VALUES ('idle_session_timeout', '%d'), ('transaction_timeout', '0')) AS newer (name, value)
			WHERE current_setting(name, true) IS NOT NULL;
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
		t.statement.Milliseconds(), t.lock.Milliseconds(), t.idleInTransaction.Milliseconds(), t.idle.Milliseconds()))
	if pgconn.Timeout(err) {
		return fmt.Errorf("a new connection got no answer, as when a pooler has none to spare: %w", err)
	}
	return err
}

// connect opens a connection outside the pool.
func connect(ctx context.Context, config *pgx.ConnConfig, limits timeouts) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err == nil {
		if err = limits.apply(ctx, conn); err != nil {
			hangUp(conn)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("reach PostgreSQL: %w", err)
	}
	return conn, nil
}

// hangUp ends a connection and with it any transaction and locks. A failed goodbye changes nothing.
func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx)
}

// reach reads the URL, and checks that each connection to it has a session of
// its own. Otherwise notices and locks would go astray with no error.
func reach(ctx context.Context, address string) (*pgxpool.Config, error) {
	config, err := parseURL(address)
	if err != nil {
		return nil, err
	}
	var pair [2]*pgx.Conn
	for i := range pair {
		if pair[i], err = connect(ctx, config.ConnConfig, servingTimeouts()); err != nil {
			return nil, err
		}
		defer hangUp(pair[i])
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	var process [4]int
	for i, conn := range []*pgx.Conn{pair[0], pair[0], pair[1], pair[0]} {
		if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&process[i]); err != nil {
			return nil, fmt.Errorf("reach PostgreSQL: %w", err)
		}
	}
	if process[0] != process[1] || process[0] == process[2] || process[0] != process[3] {
		return nil, errors.New("the database URL leads to a pooler that shares sessions: set its pool_mode to session, or connect straight to PostgreSQL")
	}
	return config, nil
}
