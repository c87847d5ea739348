package db

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
)

// Advisory locks. The high bytes spell "arcade".
const (
	// migrateLock lets one node at a time change the schema.
	migrateLock = `x'6172636164650001'::bigint`
	// updateLock makes Updates take turns.
	updateLock = `x'6172636164650002'::bigint`
	// servingLock is shared by the running nodes, and keeps a restore or a migration out.
	// Every release takes it, so its number never changes.
	servingLock = `x'6172636164650003'::bigint`
	// schemaLock is shared by every serving connection, for those outlast a frozen node's servingLock.
	schemaLock = `x'6172636164650004'::bigint`
)

const (
	// heldLocks, and then a condition, selects from the locks of this database's other sessions.
	heldLocks = `FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE granted AND datname = current_database() AND pid <> pg_backend_pid() AND `
	// isAdvisory, and then a lock, is such a condition.
	isAdvisory = `locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = `
)

// awaitLock calls take until it has the lock, and logs who is in its way each time that the wait runs out.
func awaitLock(ctx context.Context, conn *pgx.Conn, take, lock string, log *slog.Logger, waiting string) error {
	for {
		_, err := conn.Exec(ctx, `SELECT `+take+`(`+lock+`)`)
		if postgresCode(err) != lockNotAvailable {
			return err
		}
		log.Warn(waiting, "held_by", advisoryHolders(ctx, conn, lock))
	}
}

// lockOutNodes keeps nodes from starting for as long as conn is open.
func lockOutNodes(ctx context.Context, conn *pgx.Conn) error {
	return lockAlone(ctx, conn, servingLock)
}

// lockAlone takes a lock that nodes share, or names those that have it.
func lockAlone(ctx context.Context, conn *pgx.Conn, lock string) error {
	// The short wait is for the connections of a node that has only just stopped.
	_, err := conn.Exec(ctx, `SET LOCAL lock_timeout = '500ms'; SELECT pg_advisory_lock(`+lock+`)`)
	if postgresCode(err) == lockNotAvailable {
		return fmt.Errorf("an arcade server is running on this database, as %s: stop every node first; "+
			"one that is frozen or cut off is dropped after %v, or by SELECT pg_terminate_backend(PROCESS)",
			advisoryHolders(ctx, conn, lock), frozenLimit)
	}
	return err
}

// explainTableWait says who was in the way, if err is a wait for a table that ran out.
func explainTableWait(ctx context.Context, config *pgx.ConnConfig, err error) error {
	if postgresCode(err) != lockNotAvailable {
		return err
	}
	conn, unreachable := connect(ctx, config, servingTimeouts())
	if unreachable != nil {
		return err
	}
	defer hangUp(conn)
	// Another role's transactions show no starting time.
	long := holders(ctx, conn, `locktype = 'relation' AND (xact_start < now() - interval '1 second') IS NOT FALSE`)
	return fmt.Errorf("the tables are locked by %s, such as a backup or a frozen node: "+
		"let it finish, or end it with SELECT pg_terminate_backend(PROCESS), and try again: %w", long, err)
}

func advisoryHolders(ctx context.Context, conn *pgx.Conn, lock string) string {
	return holders(ctx, conn, isAdvisory+lock)
}

// holders names the other sessions that hold the locks which match condition.
func holders(ctx context.Context, conn *pgx.Conn, condition string) string {
	var names string
	err := conn.QueryRow(ctx, `
		SELECT string_agg(DISTINCT concat('PostgreSQL process ', pid, ' (', application_name, ' from ' || host(client_addr), ')'), ', ')
		`+heldLocks+condition).Scan(&names)
	if err != nil {
		return "another session"
	}
	return names
}
