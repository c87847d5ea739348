package db

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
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
	// heldLocks selects from the locks of this database's other sessions. A condition must follow it.
	heldLocks = `FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE granted AND datname = current_database() AND pid <> pg_backend_pid() AND `
	// isAdvisory is such a condition, once an advisory lock is appended.
	isAdvisory = `locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = `
)

// awaitLock calls the SQL function take until it has the lock, and logs who is in its way each time that the wait runs out.
func awaitLock(ctx context.Context, conn *pgx.Conn, take, lock string, log *slog.Logger, waiting string) error {
	for {
		_, err := conn.Exec(ctx, `SELECT `+take+`(`+lock+`)`)
		if postgresCode(err) != lockNotAvailable {
			return err
		}
		log.Warn(waiting, "held_by", holders(ctx, conn, isAdvisory+lock))
	}
}

// lockAlone takes a lock that nodes share for as long as conn is open, or names those that have it.
func lockAlone(ctx context.Context, conn *pgx.Conn, lock string) error {
	// The short wait is for the connections of a node that has only just stopped.
	_, err := conn.Exec(ctx, `SET LOCAL lock_timeout = '500ms'; SELECT pg_advisory_lock(`+lock+`)`)
	if postgresCode(err) == lockNotAvailable {
		return fmt.Errorf("an arcade server is running on this database, as %s: stop every node first; "+
			"one that is frozen or cut off is dropped after %v, or by SELECT pg_terminate_backend(PROCESS)",
			holders(ctx, conn, isAdvisory+lock), frozenLimit)
	}
	return err
}

// explainTableWait says who was in the way, if err is a wait for a table that ran out.
func explainTableWait(ctx context.Context, config *pgx.ConnConfig, err error) error {
	if postgresCode(err) != lockNotAvailable {
		return err
	}
	conn, connectErr := connect(ctx, config, servingTimeouts())
	if connectErr != nil {
		return err
	}
	defer hangUp(conn)
	// Another role's transactions show no starting time.
	long := holders(ctx, conn, `locktype = 'relation' AND (xact_start < now() - interval '1 second') IS NOT FALSE`)
	return fmt.Errorf("the tables are locked by %s, such as a backup or a frozen node: "+
		"let it finish, or end it with SELECT pg_terminate_backend(PROCESS), and try again: %w", long, err)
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

// migratePostgres works on the connection that holds the locks, so that a node
// which freezes loses them all. nodesOut says that the caller holds servingLock alone.
func migratePostgres(ctx context.Context, config *pgx.ConnConfig, nodesOut bool, log *slog.Logger) error {
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		err := lockForMigration(ctx, conn, nodesOut, log)
		if err != nil {
			hangUp(conn)
		}
		return err
	}))
	db.SetMaxOpenConns(1)
	err := errors.Join(migrate(ctx, db, goose.DialectPostgres), db.Close())
	return explainTableWait(ctx, config, err)
}

// lockForMigration locks every other node out, if there is anything to migrate.
func lockForMigration(ctx context.Context, conn *pgx.Conn, nodesOut bool, log *slog.Logger) error {
	if err := holdingTimeouts().apply(ctx, conn); err != nil {
		return err
	}
	err := awaitLock(ctx, conn, "pg_advisory_lock", migrateLock, log, "waiting for another node to migrate the database")
	if err != nil {
		return err
	}
	var stored int64
	err = conn.QueryRow(ctx, selectSchemaVersion).Scan(&stored)
	if err != nil && postgresCode(err) != undefinedTable {
		return err
	}
	if stored >= knownSchema() {
		return nil
	}
	if !nodesOut {
		if err := lockAlone(ctx, conn, servingLock); err != nil {
			return fmt.Errorf("this release must migrate the database, but %w", err)
		}
	}
	// What still holds the schema is left from a node that froze or was cut off. If this
	// role may not end those sessions, the lock below names them.
	_, _ = conn.Exec(ctx, `SELECT pg_terminate_backend(pid) `+heldLocks+isAdvisory+schemaLock)
	return lockAlone(ctx, conn, schemaLock)
}

// holdSchema readies a serving connection. The schema is the one that this
// release knows, and stays so for as long as the connection lasts.
func holdSchema(ctx context.Context, conn *pgx.Conn) error {
	if err := servingTimeouts().apply(ctx, conn); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	// The setting is for the triggers that refuse the writes of earlier releases.
	if _, err := conn.Exec(ctx, `SET arcade.holds_schema = on; SELECT pg_advisory_lock_shared(`+schemaLock+`)`); err != nil {
		return err
	}
	return CheckSchema(pgConn{ctx, conn})
}
