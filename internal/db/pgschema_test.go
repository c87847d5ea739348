package db

import (
	"fmt"
	"io/fs"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

func TestMigrationsAreNumberedAlikeWithNoGaps(t *testing.T) {
	for _, folder := range []string{"sqlite", "postgres"} {
		files := testkit.Must(fs.ReadDir(migrations, "migrations/"+folder))
		testkit.Equal(t, int64(len(files)), knownSchema())
		testkit.Equal(t, files[len(files)-1].Name()[:4], fmt.Sprintf("%04d", knownSchema()))
	}
}

func TestPostgresMigrations(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	for name, test := range map[string]func(*testing.T, Options){
		"beside the first release":  func(t *testing.T, opts Options) { testMigrationBeside(t, opts, 1) },
		"beside the second release": func(t *testing.T, opts Options) { testMigrationBeside(t, opts, 2) },
		"a frozen node's sessions":  testMigrationEndsFrozenSessions,
		"under a running node":      testSchemaChangesUnderNode,
		"a refused restore":         testRefusedRestoreMigratesNothing,
	} {
		t.Run(name, func(t *testing.T) { test(t, Options{URL: server.NewDatabase(t)}) })
	}
}

// earlierRelease makes an earlier schema, and returns a serving connection as its nodes have.
func earlierRelease(t *testing.T, opts Options, schema int64) *pgx.Conn {
	db := stdlib.OpenDB(*testkit.Must(parseURL(opts.URL)).ConnConfig)
	testkit.Must(testkit.Must(migrator(db, goose.DialectPostgres)).UpTo(t.Context(), schema))
	testkit.Check(t, db.Close())
	conn := direct(t, opts)
	testkit.Must(conn.Exec(t.Context(), `SET statement_timeout = '8s'; SET idle_in_transaction_session_timeout = '5s'`))
	return conn
}

func wantSchema(t *testing.T, conn *pgx.Conn, want int64) {
	t.Helper()
	testkit.Want(t, "the schema", testkit.Must(one(pgExecutor{t.Context(), conn}, itself[int64], selectSchemaVersion)), want)
}

func testMigrationBeside(t *testing.T, opts Options, schema int64) {
	const move = `UPDATE matches SET version = version + 1`
	serving, listener := earlierRelease(t, opts, schema), direct(t, opts)
	testkit.Must(listener.Exec(t.Context(), `SELECT pg_advisory_lock_shared(x'6172636164650003'::bigint)`))
	refusedStart(t, opts, "must migrate", fmt.Sprintf("process %d (arcade from 127.0.0.1)", listener.PgConn().PID()), "stop every node")
	wantSchema(t, serving, schema)
	testkit.Must(serving.Exec(t.Context(), move))

	// The node freezes, loses its listener, and wakes after the migration.
	hangUp(listener)
	addPlayers(t, open(t, opts), "a")
	testkit.ErrorContains(t, testkit.ErrorOf(serving.Exec(t.Context(), move)), "newer release")
	testkit.Must(direct(t, opts).Exec(t.Context(), move)) // a host's own session is no node
}

func testMigrationEndsFrozenSessions(t *testing.T, opts Options) {
	frozen := earlierRelease(t, opts, 2)
	testkit.Must(frozen.Exec(t.Context(), `SELECT pg_advisory_lock_shared(`+schemaLock+`)`))
	open(t, opts)
	testkit.Want(t, "the session has ended", frozen.Ping(t.Context()) != nil, true)
}

func testSchemaChangesUnderNode(t *testing.T, opts Options) {
	s, newer := open(t, opts), direct(t, opts)
	testkit.Check(t, s.CheckSchema())
	testkit.ErrorContains(t, lockAlone(t.Context(), newer, schemaLock), "server is running")
	testkit.Must(newer.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
	testkit.ErrorIs(t, s.CheckSchema(), ErrOtherSchema)
	s.db.(*postgresDB).pool.Reset()
	testkit.ErrorIs(t, testkit.ErrorOf(s.Player("a")), ErrOtherSchema)
}

func testRefusedRestoreMigratesNothing(t *testing.T, opts Options) {
	conn := earlierRelease(t, opts, 2)
	testkit.Must(conn.Exec(t.Context(), `INSERT INTO audit VALUES (1, 1, '', '', '', '', '')`))
	testkit.ErrorIs(t, restore(t, opts, firstRelease, false), ErrHasData)
	wantSchema(t, conn, 2)
}
