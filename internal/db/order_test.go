package db

import (
	"database/sql"
	"testing"

	"github.com/pressly/goose/v3"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

func TestNamesHaveOneOrderOnBothDatabases(t *testing.T) {
	want := []string{"a-z", "a1", "a_b", "ab", "Zoe", "Émile"}
	check := func(s *Store) {
		addPlayers(t, s, want...)
		var got []string
		for page := []account.Player{{}}; len(page) > 0; {
			page = testkit.Must(s.PlayersAfter(page[len(page)-1], 2))
			for _, p := range page {
				got = append(got, p.ID)
			}
		}
		testkit.Equal(t, got, want)
	}
	check(open(t, Options{Dir: t.TempDir()}))

	// The names are as an earlier release left them in a database whose locale is English.
	url := pgtest.Start(t).NewDatabase(t)
	db := testkit.Must(sql.Open("pgx", url))
	testkit.Must(testkit.Must(migrator(db, goose.DialectPostgres)).UpTo(t.Context(), 2))
	_, err := db.Exec(`ALTER TABLE players ALTER COLUMN folded TYPE TEXT COLLATE "en-x-icu"`)
	testkit.Check(t, db.Close())
	if err != nil {
		t.Skipf("this PostgreSQL has no English collation: %v", err)
	}
	check(open(t, Options{URL: url}))
}
