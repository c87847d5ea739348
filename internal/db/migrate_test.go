package db

import (
	"database/sql"
	"fmt"
	"io/fs"
	"path/filepath"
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
		"beside the first release":   func(t *testing.T, opts Options) { testMigrationBeside(t, opts, 1) },
		"beside the second release":  func(t *testing.T, opts Options) { testMigrationBeside(t, opts, 2) },
		"a frozen node's sessions":   testMigrationEndsFrozenSessions,
		"under a running node":       testSchemaChangesUnderNode,
		"the first release's rivals": testRivalsOfSchema1,
		"the order of names":         testNameOrder,
		"a refused restore":          testRefusedRestoreMigratesNothing,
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
	testkit.Want(t, "the schema", testkit.Must(Value[int64](pgConn{t.Context(), conn}, selectSchemaVersion)), want)
}

func testMigrationBeside(t *testing.T, opts Options, schema int64) {
	serving, listener := earlierRelease(t, opts, schema), direct(t, opts)
	testkit.Must(listener.Exec(t.Context(), `SELECT pg_advisory_lock_shared(x'6172636164650003'::bigint)`))
	refusedStart(t, opts, "must migrate", fmt.Sprintf("process %d (arcade from 127.0.0.1)", listener.PgConn().PID()), "stop every node")
	wantSchema(t, serving, schema)
	testkit.Must(serving.Exec(t.Context(), updateMatch))

	// The node freezes, loses its listener, and wakes after the migration.
	hangUp(listener)
	addPlayers(t, open(t, opts), "a")
	testkit.ErrorContains(t, testkit.ErrorOf(serving.Exec(t.Context(), updateMatch)), "newer release")
	testkit.Must(direct(t, opts).Exec(t.Context(), updateMatch)) // a host's own session is no node
}

func testMigrationEndsFrozenSessions(t *testing.T, opts Options) {
	frozen := earlierRelease(t, opts, 2)
	testkit.Must(frozen.Exec(t.Context(), `SELECT pg_advisory_lock_shared(`+schemaLock+`)`))
	open(t, opts)
	testkit.Want(t, "the session has ended", frozen.Ping(t.Context()) != nil, true)
}

func testSchemaChangesUnderNode(t *testing.T, opts Options) {
	s, newer := open(t, opts), direct(t, opts)
	testkit.Check(t, CheckSchema(s))
	testkit.ErrorContains(t, lockAlone(t.Context(), newer, schemaLock), "server is running")
	testkit.Must(newer.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
	testkit.ErrorIs(t, CheckSchema(s), ErrOtherSchema)
	s.(*postgresDB).pool.Reset()
	testkit.ErrorIs(t, findPlayer(s, "a"), ErrOtherSchema)
}

func testRefusedRestoreMigratesNothing(t *testing.T, opts Options) {
	conn := earlierRelease(t, opts, 2)
	testkit.Must(conn.Exec(t.Context(), `INSERT INTO audit VALUES (1, 1, '', '', '', '', '')`))
	testkit.ErrorIs(t, restore(t, opts, firstRelease, false), ErrHasData)
	wantSchema(t, conn, 2)
}

// fillSchema1 leaves a database as the first release would, after some matches of a, b and c.
func fillSchema1(t *testing.T, db *sql.DB, dialect goose.Dialect) {
	defer func() { testkit.Check(t, db.Close()) }()
	testkit.Must(testkit.Must(migrator(db, dialect)).UpTo(t.Context(), 1))
	for _, id := range []string{"a", "b", "c"} {
		testkit.Must(db.Exec(`INSERT INTO players (id, name, name_key, folded, created, prefs, hidden) VALUES ($1, $1, $1, $1, 0, '{}', 0)`, id))
	}
	for i, m := range []struct {
		status, winners string
		// seats has "" for the computer.
		seats []string
	}{
		{"over", "[0]", []string{"a", "b"}},
		{"over", "[1]", []string{"b", "a"}},
		{"over", "[0,1]", []string{"a", "b"}},
		{"over", "null", []string{"a", "b"}},
		{"over", "[2]", []string{"a", "", "b", "c"}},
		{"over", "[0]", []string{"a", "a"}},
		{"playing", "null", []string{"a", "b"}},
	} {
		id := fmt.Sprint("match", i)
		testkit.Must(db.Exec(`
			INSERT INTO matches (id, code, game, rules, kind, status, clock, created, ended, scores, winners, previous, rematch, seed,
				version, deadline, pending, log)
			VALUES ($1, $1, 'pig', 1, 'public', $2, 0, 0, $3, 'null', $4, '', '', '', 1, 0, '', '')`, id, m.status, i, m.winners))
		for seat, player := range m.seats {
			testkit.Must(db.Exec(`
				INSERT INTO seats (match_id, seat, player, guest, level, name, bot, by_hand, coached, invited)
				VALUES ($1, $2, $3, '', '', '', 0, 0, 0, 0)`, id, seat, OrNull(player)))
		}
	}
}

func wantRivalsOfSchema1(t *testing.T, s DB) {
	t.Helper()
	rivals, err := Values[string](s, `
		SELECT player || rival || ' played ' || played || ' won ' || wins || ' lost ' || losses || ' met ' || met
		FROM rivals WHERE player = 'a' OR player = 'b' AND rival = 'a' ORDER BY player, rival`)
	testkit.Equal(t, testkit.Must(rivals, err), []string{
		"ab played 5 won 2 lost 1 met 4", "ac played 1 won 0 lost 0 met 4", "ba played 5 won 1 lost 2 met 4",
	})
}

func TestSQLiteCountsTheFirstReleasesRivals(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	fillSchema1(t, testkit.Must(sql.Open("sqlite", filepath.Join(opts.Dir, databaseFile))), goose.DialectSQLite3)
	wantRivalsOfSchema1(t, open(t, opts))
}

func testRivalsOfSchema1(t *testing.T, opts Options) {
	fillSchema1(t, testkit.Must(sql.Open("pgx", opts.URL)), goose.DialectPostgres)
	// A host backs up before upgrading, when the newer tables are not there.
	wantRivalsOfSchema1(t, restored(t, backUp(t, opts)))
	wantRivalsOfSchema1(t, open(t, opts))
}

// The names are as an earlier release left them in a database whose locale is English.
func testNameOrder(t *testing.T, opts Options) {
	_, err := earlierRelease(t, opts, 2).Exec(t.Context(), `ALTER TABLE players ALTER COLUMN folded TYPE TEXT COLLATE "en-x-icu"`)
	if err != nil {
		t.Skipf("this PostgreSQL has no English collation: %v", err)
	}
	s, want := open(t, opts), []string{"a-z", "a1", "a_b", "ab", "Zoe", "Émile"}
	addPlayers(t, s, want...)
	testkit.Equal(t, testkit.Must(Values[string](s, `SELECT id FROM players ORDER BY folded`)), want)
}
