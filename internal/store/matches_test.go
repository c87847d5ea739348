package store

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
)

func testWholeMatches(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	for _, game := range games.All() {
		m := newMatch(game.Info().Name, game.Info().Name, hall.Public, "a", "b", "")
		addMatches(t, s, m)
		save := func(next *hall.Match) {
			check(t, s.SaveMatch(m, next))
			m = next
			wantStored(t, s, m)
		}
		next := successor(m)
		next.Play = must(must(m.Play.Cut(0, ` 1r6! "'\ 42!`)).Resign(1, true))
		next.Seats[0].Choice, next.Seats[1].Misses, next.Deadline = engine.Roll, 12, at(45)
		save(next)
		for m.Status != hall.Over {
			save(moved(m))
		}
		next = successor(m)
		next.Rematch, next.Ruling, next.Seats[0].Declined = "again", hall.RuledNoMove, true
		save(next)
		equal(t, must(s.History("a", 1)), []hall.Header{m.Header})
		equal(t, must(s.MatchID(m.Code)), m.ID)
		change(t, s, func(tx hall.Tx) []error { return []error{tx.DeleteMatch(m.ID, m.Version)} })
		wantError(t, errorOf(s.Match(m.ID)), hall.ErrMissing)
		wantError(t, s.SaveMatch(m, successor(m)), hall.ErrConflict)
	}
}

func testSeating(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	m := newMatch("m", "pig", hall.Private, "a", "", "")
	m.Status, m.Previous, m.Seats[1], m.Seats[2] = hall.Waiting, "before", hall.Seat{}, hall.Seat{Player: "b", Name: "Name b", ByHand: true, Invited: true, Host: true, AutoOnly: true}
	addMatches(t, s, m)
	wantStored(t, s, m)
	next := successor(m)
	next.Status = hall.Playing
	next.Seats = []hall.Seat{{Guest: "visit", Name: "guest", Bot: true}, {Player: "a", Name: "Name a", Coached: true}, {Level: engine.Easy, Name: "Computer"}}
	check(t, s.SaveMatch(m, next))
	wantError(t, s.SaveMatch(m, next), hall.ErrConflict)
	wantError(t, s.Update(func(tx hall.Tx) error { return tx.DeleteMatch("m", m.Version) }), hall.ErrConflict)
	change(t, s, func(tx hall.Tx) []error { return []error{tx.PutPlayer(hall.Player{ID: "a", Name: "Renamed"})} })
	next.Seats[1].Name = "Renamed"
	wantStored(t, s, next)
	equal(t, ids(s.Unfinished("b")), []string{})
	equal(t, must(s.Unfinished("a")), []hall.Header{next.Header})
}

func testRacingMoves(t *testing.T, s *Store) {
	m := newMatch("m", "pig", hall.Public, "", "")
	addMatches(t, s, m)
	for range 10 {
		next := moved(m)
		var running sync.WaitGroup
		var saved atomic.Int32
		for i := range 6 {
			running.Go(func() {
				save := func() error { return s.SaveMatch(m, next) }
				if i%2 == 0 {
					save = func() error { return s.Update(func(tx hall.Tx) error { return tx.SaveMatch(m, next) }) }
				}
				if err := save(); err == nil {
					saved.Add(1)
				} else if !errors.Is(err, hall.ErrConflict) {
					t.Error(err)
				}
			})
		}
		running.Wait()
		equal(t, saved.Load(), 1)
		m = next
	}
	wantStored(t, s, m)
}

func testMatchLists(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	for i, kind := range []hall.Kind{hall.Quick, hall.Solo, hall.Public, hall.Private} {
		playing, waiting := newMatch(string(kind), "pig", kind, "a", ""), newMatch("waiting "+string(kind), "pig", kind, "b", "")
		playing.Created, waiting.Created, waiting.Status = at(i), at(i), hall.Waiting
		addMatches(t, s, playing, waiting, finished(newMatch("over "+string(kind), "altars", kind, "a", ""), at(50-i)))
	}
	equal(t, ids(s.Unfinished("a")), []string{"quick", "solo", "public", "private"})
	equal(t, ids(s.History("a", 2)), []string{"over quick", "over solo"})
	equal(t, must(s.Finished("a", hall.Ending{Match: "over solo", At: at(49)}, 1)), []hall.Ending{{Match: "over public", At: at(48)}})
	equal(t, ids(s.QuickTables("pig", at(-1))), []string{"waiting quick"})
	equal(t, ids(s.QuickTables("pig", at(0))), []string{})
	equal(t, ids(s.History("b", 9)), []string{})
	equal(t, ids(s.Tables(hall.Playing, 9)), []string{"public", "quick"})
	equal(t, ids(s.Tables(hall.Waiting, 1)), []string{"waiting public"})
	equal(t, must(s.Totals()), hall.Totals{Players: 2, Matches: 12})
}

func testMergedSeats(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	solo := newMatch("solo b", "pig", hall.Solo, "b", "")
	addMatches(t, s, solo, newMatch("solo a", "pig", hall.Solo, "a", ""),
		finished(newMatch("both", "pig", hall.Public, "a", "b"), at(2)), finished(newMatch("older", "pig", hall.Solo, "b", ""), at(1)))
	change(t, s, func(tx hall.Tx) []error {
		return []error{tx.MoveSeats("solo b", "b", "a"), tx.MoveSeats("both", "b", "a"), tx.MoveSeats("older", "b", "a"), tx.DeletePlayer("b")}
	})
	equal(t, ids(s.History("a", 2)), []string{"both", "older"})
	equal(t, ids(s.Unfinished("a")), []string{"solo a", "solo b"})
	equal(t, must(s.Match("both")).Seats, []hall.Seat{{Player: "a", Name: "Name a"}, {Player: "a", Name: "Name a"}})
	wantError(t, s.SaveMatch(solo, moved(solo)), hall.ErrConflict)
}

func testForgottenSeats(t *testing.T, s *Store) {
	fill(t, s)
	want := successor(must(s.Match("table")))
	change(t, s, func(tx hall.Tx) []error {
		return []error{tx.ForgetSeats("solo", "b", "someone", at(1)), tx.ForgetSeats("table", "b", "someone", at(1))}
	})
	want.Seats[1] = hall.Seat{Name: "someone"}
	wantStored(t, s, want)
	wantError(t, errorOf(s.Match("solo")), hall.ErrMissing)
}

func testUnplayableMatches(t *testing.T, s *Store) {
	for damage, want := range map[string]string{
		`rules = 99`: "version 99 of the rules", `game = 'chess'`: "no game", `options = 'goal=1'`: "no option", `log = '0r7'`: "step 1", `log = '0'`: "step 1",
		`log = 'xr1'`: "step 1", `pending = '0'`: "damaged", `seed = 'x'`: "damaged",
		`scores = '['`: "damaged", `winners = '[7]'`: "damaged", `status = 'over'`: "damaged", `kind = 'odd'`: "damaged",
		`pending = 'stand0 0'`: "not legal", `log = '0resign'`: "not that of a match that is playing",
	} {
		addMatches(t, s, newMatch(damage, "pig", hall.Solo, "", ""))
		must(s.db.exec(`UPDATE matches SET `+damage+` WHERE id = $1`, damage))
		wantMention(t, errorOf(s.Match(damage)), want)
		wantError(t, errorOf(s.Match(damage)), hall.ErrUnreadable)
	}
}

func wantMention(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one that says %q", err, want)
	}
}
