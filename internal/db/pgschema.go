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

// migratePostgres works on the connection that holds the locks, so that a node
// which freezes loses them all. nodesOut says that the caller has locked the nodes out.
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

// lockForMigration has the database to itself, if there is anything to migrate.
func lockForMigration(ctx context.Context, conn *pgx.Conn, nodesOut bool, log *slog.Logger) error {
	if err := holdingTimeouts().apply(ctx, conn); err != nil {
		return err
	}
	if err := awaitLock(ctx, conn, "pg_advisory_lock", migrateLock, log, "waiting for another node to migrate the database"); err != nil {
		return err
	}
	var stored int64
	err := conn.QueryRow(ctx, selectSchemaVersion).Scan(&stored)
	if err != nil && postgresCode(err) != undefinedTable {
		return err
	}
	if stored >= knownSchema() {
		return nil
	}
	if !nodesOut {
		if err := lockOutNodes(ctx, conn); err != nil {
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
	return CheckSchema(pgExecutor{ctx, conn})
}
