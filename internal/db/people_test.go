package db

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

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
			INSERT INTO matches (id, code, game, rules, kind, status, clock, created, ended, scores, winners, previous, rematch, seed, version, deadline, pending, log)
			VALUES ($1, $1, 'pig', 1, 'public', $2, 0, 0, $3, 'null', $4, '', '', '', 1, 0, '', '')`, id, m.status, millis(at(i)), m.winners))
		for seat, player := range m.seats {
			testkit.Must(db.Exec(`
				INSERT INTO seats (match_id, seat, player, guest, level, name, bot, by_hand, coached, invited)
				VALUES ($1, $2, $3, '', '', '', 0, 0, 0, 0)`, id, seat, orNull(player)))
		}
	}
}

func wantRivalsOfSchema1(t *testing.T, s *Store) {
	t.Helper()
	testkit.Equal(t, testkit.Must(s.Rivals("a", 9)), []social.Rival{
		{Player: "a", Rival: "c", Name: "c", HeadToHead: social.HeadToHead{Played: 1}, Last: at(4)},
		{Player: "a", Rival: "b", Name: "b", HeadToHead: social.HeadToHead{Played: 5, Wins: 2, Losses: 1}, Last: at(4)},
	})
	testkit.Equal(t, testkit.Must(s.HeadToHead("b", "a")), social.HeadToHead{Played: 5, Wins: 1, Losses: 2})
}

func TestPeopleInSQLite(t *testing.T) {
	opts := Options{Dir: t.TempDir()}
	fillSchema1(t, testkit.Must(sql.Open("sqlite", filepath.Join(opts.Dir, "arcade.db"))), goose.DialectSQLite3)
	wantRivalsOfSchema1(t, open(t, opts))
	testAChallengeKeepsItsDay(t, open(t, Options{Dir: t.TempDir()}))
}

func TestPeopleInPostgres(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	opts := Options{URL: server.NewDatabase(t)}
	fillSchema1(t, stdlib.OpenDB(*testkit.Must(pgx.ParseConfig(opts.URL))), goose.DialectPostgres)
	// A host backs up before upgrading, when the newer tables are not there.
	wantRivalsOfSchema1(t, restored(t, backUp(t, opts)))
	wantRivalsOfSchema1(t, open(t, opts))
	testAChallengeKeepsItsDay(t, open(t, Options{URL: server.NewDatabase(t)}))
}

// A restart gives back the time lost, and holds any other waiting table to its shorter wait.
func testAChallengeKeepsItsDay(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	challenge, rematch := newMatch("challenge", "pig", match.Public, "a", "b"), newMatch("rematch", "pig", match.Public, "a", "b")
	rematch.Previous = "old"
	for _, m := range []*match.Match{challenge, rematch} {
		m.Status, m.Seats[1].Invited, m.Deadline = match.Waiting, true, at(0).Add(match.ChallengeWait)
	}
	addMatches(t, s, challenge, rematch)
	change(t, s, func(tx hall.Tx) []error { return []error{tx.DelayDeadlines(time.Minute, at(600))} })
	testkit.Equal(t, testkit.Must(s.Deadlines(9)), []match.Deadline{
		{Match: "rematch", At: at(630).Add(match.TableWait)}, {Match: "challenge", At: at(60).Add(match.ChallengeWait)},
	})
}
