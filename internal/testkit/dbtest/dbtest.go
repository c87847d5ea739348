// Package dbtest runs a test of a feature's SQL on every kind of database.
package dbtest

import (
	"errors"
	"strings"
	"testing"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

// Each runs each test on an empty database of each kind: a SQLite file, SQLite in memory, and PostgreSQL.
func Each(t *testing.T, tests map[string]func(*testing.T, db.DB)) {
	run := func(t *testing.T, open func(*testing.T) db.DB) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(t, open(t)) })
		}
	}
	t.Run("sqlite", func(t *testing.T) {
		run(t, func(t *testing.T) db.DB { return Open(t, db.Options{Dir: t.TempDir()}) })
	})
	t.Run("memory", func(t *testing.T) {
		run(t, func(t *testing.T) db.DB { return closeLater(t, testkit.Must(db.OpenMemory(t.Context()))) })
	})
	t.Run("postgres", func(t *testing.T) {
		server := pgtest.Start(t)
		run(t, func(t *testing.T) db.DB { return Open(t, db.Options{URL: server.NewDatabase(t)}) })
	})
}

// Open opens a database until the test ends.
func Open(t testing.TB, opts db.Options) db.DB {
	t.Helper()
	database, err := db.Open(t.Context(), opts)
	testkit.Check(t, err)
	return closeLater(t, database)
}

func closeLater(t testing.TB, database db.DB) db.DB {
	t.Cleanup(func() { testkit.Check(t, database.Close()) })
	return database
}

// Restored opens a backup as a SQLite database.
func Restored(t testing.TB, backup string) db.DB {
	t.Helper()
	opts := db.Options{Dir: t.TempDir()}
	testkit.Check(t, testkit.ErrorOf(db.Restore(t.Context(), opts, backup, false)))
	return Open(t, opts)
}

// Change commits an Update whose statements must all succeed.
func Change(t testing.TB, database db.DB, statements func(*db.Tx) []error) {
	t.Helper()
	testkit.Check(t, database.Update(func(tx *db.Tx) error { return errors.Join(statements(tx)...) }))
}

// At is a moment some seconds into the tests' day.
func At(seconds int) time.Time { return time.Date(2026, 3, 1, 12, 0, seconds, 123e6, time.UTC) }

// AddPlayers stores players with no keys. The one with the id "a" is called "Name a".
func AddPlayers(t testing.TB, database db.DB, ids ...string) {
	t.Helper()
	for _, id := range ids {
		_, err := database.Exec(`
			INSERT INTO players (id, name, name_key, folded, created, prefs, hidden) VALUES ($1, $2, $3, $4, $5, '{}', 0)`,
			id, "Name "+id, "name"+id, strings.ToLower("Name "+id), db.Millis(At(0)))
		testkit.Check(t, err)
	}
}

// Indexed wraps a SQLite database, and fails the test for each query that would read a whole table.
// A query may scan a subquery that it calls "page".
func Indexed(t testing.TB, database db.DB) db.DB { return indexed{database, t} }

type indexed struct {
	db.DB
	t testing.TB
}

func (i indexed) Query(each func(db.Row) error, statement string, args ...any) error {
	fields := func(step *string) []any { return []any{new(int), new(int), new(int), step} }
	plan := testkit.Must(db.All(i.DB, fields, `EXPLAIN QUERY PLAN `+statement, args...))
	if len(plan) == 0 {
		i.t.Errorf("no plan for %s", statement)
	}
	for _, step := range plan {
		if strings.HasPrefix(step, "SCAN") && step != "SCAN page" {
			i.t.Errorf("%s in %s", step, statement)
		}
	}
	return i.DB.Query(each, statement, args...)
}
