package db

import (
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func open(t testing.TB, opts Options) DB {
	t.Helper()
	s, err := Open(t.Context(), opts)
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, s.Close()) })
	return s
}

func refusedStart(t *testing.T, opts Options, want ...string) {
	t.Helper()
	testkit.ErrorContains(t, testkit.ErrorOf(Open(t.Context(), opts)), want...)
}

func addPlayer(tx *Tx, id string) error {
	return tx.Exec(`INSERT INTO players (id, name, name_key, folded, created, prefs, hidden) VALUES ($1, $2, $3, $4, 0, '{}', 0)`,
		id, id, id, strings.ToLower(id))
}

func addPlayers(t testing.TB, s DB, ids ...string) {
	t.Helper()
	for _, id := range ids {
		testkit.Check(t, s.Update(func(tx *Tx) error { return addPlayer(tx, id) }))
	}
}

// findPlayer returns fault.ErrMissing if there is none.
func findPlayer(r Reader, id string) error {
	return testkit.ErrorOf(Value[string](r, `SELECT name FROM players WHERE id = $1`, id))
}

// read is any query that succeeds on an empty database.
func read(r Reader) error { return testkit.ErrorOf(Value[int](r, `SELECT COUNT(*) FROM players`)) }

func count(t testing.TB, r Reader, table string) int {
	t.Helper()
	return testkit.Must(Value[int](r, `SELECT COUNT(*) FROM `+table))
}

// A match's version stands for its moves, of which it has none at first.
const (
	insertMatch = `
		INSERT INTO matches (id, game, rules, kind, status, clock, created, ended, scores, winners, previous, rematch, seed,
			version, deadline, pending, log)
		VALUES ($1, 'pig', 1, 'solo', 'playing', 0, 0, 0, 'null', 'null', '', '', '', 0, 0, '', '')`
	updateMatch = `UPDATE matches SET version = version + 1`
)

func addMatch(t testing.TB, s DB) {
	t.Helper()
	testkit.Check(t, testkit.ErrorOf(s.Exec(insertMatch, "m")))
}

// move is a write of one statement.
func move(s DB) error { return testkit.ErrorOf(s.Exec(updateMatch)) }

// moveInUpdate is the same write in a transaction.
func moveInUpdate(s DB) error { return s.Update(func(tx *Tx) error { return tx.Exec(updateMatch) }) }

func moves(r Reader) (int, error) { return Value[int](r, `SELECT version FROM matches`) }

func wantMoves(t testing.TB, r Reader, want int) {
	t.Helper()
	testkit.Equal(t, testkit.Must(moves(r)), want)
}
