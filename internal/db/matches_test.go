package db

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/testkit"
)

func testWholeMatches(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	for _, game := range games.All() {
		m := newMatch(game.Info().Name, game.Info().Name, match.Public, "a", "b", "")
		addMatches(t, s, m)
		save := func(next *match.Match) {
			testkit.Check(t, s.SaveMatch(m, next))
			m = next
			wantStored(t, s, m)
		}
		next := successor(m)
		next.Play = testkit.Must(testkit.Must(m.Play.Cut(0, ` 1r6! "'\ 42!`)).Resign(1, true))
		next.Seats[0].Choice, next.Seats[1].Misses, next.Deadline = engine.Roll, 12, at(45)
		save(next)
		for m.Status != match.Over {
			save(moved(m))
		}
		next = successor(m)
		next.Rematch, next.Ruling, next.Seats[0].Declined = "again", match.RuledNoMove, true
		save(next)
		testkit.Equal(t, testkit.Must(s.History("a", 1)), []match.Header{m.Header})
		testkit.Equal(t, testkit.Must(s.MatchID(m.Code)), m.ID)
		change(t, s, func(tx hall.Tx) []error { return []error{tx.DeleteMatch(m.ID, m.Version)} })
		testkit.ErrorIs(t, testkit.ErrorOf(s.Match(m.ID)), fault.ErrMissing)
		testkit.ErrorIs(t, s.SaveMatch(m, successor(m)), fault.ErrConflict)
	}
}

func testSeating(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	m := newMatch("m", "pig", match.Private, "a", "", "")
	m.Status, m.Previous, m.Seats[1], m.Seats[2] = match.Waiting, "before", match.Seat{}, match.Seat{Player: "b", Name: "Name b", ByHand: true, Invited: true, Host: true, AutoOnly: true}
	addMatches(t, s, m)
	wantStored(t, s, m)
	next := successor(m)
	next.Status = match.Playing
	next.Seats = []match.Seat{{Guest: "visit", Name: "guest", Bot: true}, {Player: "a", Name: "Name a", Coached: true}, {Level: engine.Easy, Name: "Computer"}}
	testkit.Check(t, s.SaveMatch(m, next))
	testkit.ErrorIs(t, s.SaveMatch(m, next), fault.ErrConflict)
	testkit.ErrorIs(t, s.Update(func(tx hall.Tx) error { return tx.DeleteMatch("m", m.Version) }), fault.ErrConflict)
	change(t, s, func(tx hall.Tx) []error { return []error{tx.PutPlayer(account.Player{ID: "a", Name: "Renamed"})} })
	next.Seats[1].Name = "Renamed"
	wantStored(t, s, next)
	testkit.Equal(t, ids(s.Unfinished("b")), []string{})
	testkit.Equal(t, testkit.Must(s.Unfinished("a")), []match.Header{next.Header})
}

func testRacingMoves(t *testing.T, s *Store) {
	m := newMatch("m", "pig", match.Public, "", "")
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
				} else if !errors.Is(err, fault.ErrConflict) {
					t.Error(err)
				}
			})
		}
		running.Wait()
		testkit.Equal(t, saved.Load(), 1)
		m = next
	}
	wantStored(t, s, m)
}

func testMatchLists(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	for i, kind := range []match.Kind{match.Quick, match.Solo, match.Public, match.Private} {
		playing, waiting := newMatch(string(kind), "pig", kind, "a", ""), newMatch("waiting "+string(kind), "pig", kind, "b", "")
		playing.Created, waiting.Created, waiting.Status = at(i), at(i), match.Waiting
		waiting.Seats[1] = match.Seat{}
		addMatches(t, s, playing, waiting, finished(newMatch("over "+string(kind), "altars", kind, "a", ""), at(50-i)))
	}
	testkit.Equal(t, ids(s.Unfinished("a")), []string{"quick", "solo", "public", "private"})
	testkit.Equal(t, ids(s.History("a", 2)), []string{"over quick", "over solo"})
	testkit.Equal(t, testkit.Must(s.Finished("a", match.Ending{Match: "over solo", At: at(49)}, 1)), []match.Ending{{Match: "over public", At: at(48)}})
	testkit.Equal(t, ids(s.QuickTables("pig", at(-1))), []string{"waiting quick"})
	testkit.Equal(t, ids(s.QuickTables("pig", at(0))), []string{})
	testkit.Equal(t, ids(s.History("b", 9)), []string{})
	testkit.Equal(t, ids(s.Tables(match.Playing, 9)), []string{"public", "quick"})
	testkit.Equal(t, ids(s.Tables(match.Waiting, 1)), []string{"waiting public"})
	testkit.Equal(t, ids(s.Results(9)), []string{"over quick", "over public"})
	testkit.Equal(t, testkit.Must(s.Totals()), moderation.Totals{Players: 2, Matches: 12})
}

func testMergedSeats(t *testing.T, s *Store) {
	addPlayers(t, s, "a", "b")
	solo := newMatch("solo b", "pig", match.Solo, "b", "")
	addMatches(t, s, solo, newMatch("solo a", "pig", match.Solo, "a", ""),
		finished(newMatch("both", "pig", match.Public, "a", "b"), at(2)), finished(newMatch("older", "pig", match.Solo, "b", ""), at(1)))
	change(t, s, func(tx hall.Tx) []error {
		return []error{tx.MoveSeats("solo b", "b", "a"), tx.MoveSeats("both", "b", "a"), tx.MoveSeats("older", "b", "a"), tx.DeletePlayer("b")}
	})
	testkit.Equal(t, ids(s.History("a", 2)), []string{"both", "older"})
	testkit.Equal(t, ids(s.Unfinished("a")), []string{"solo a", "solo b"})
	testkit.Equal(t, testkit.Must(s.Match("both")).Seats, []match.Seat{{Player: "a", Name: "Name a"}, {Player: "a", Name: "Name a"}})
	testkit.ErrorIs(t, s.SaveMatch(solo, moved(solo)), fault.ErrConflict)
}

func testForgottenSeats(t *testing.T, s *Store) {
	fill(t, s)
	want := successor(testkit.Must(s.Match("table")))
	change(t, s, func(tx hall.Tx) []error {
		return []error{tx.ForgetSeats("solo", "b", "someone", at(1)), tx.ForgetSeats("table", "b", "someone", at(1))}
	})
	want.Seats[1] = match.Seat{Name: "someone"}
	wantStored(t, s, want)
	testkit.ErrorIs(t, testkit.ErrorOf(s.Match("solo")), fault.ErrMissing)
}

func testUnplayableMatches(t *testing.T, s *Store) {
	for damage, want := range map[string]string{
		`rules = 99`: "version 99 of the rules", `game = 'chess'`: "no game", `options = 'pace=1'`: "no option", `log = '0r7'`: "step 1", `log = '0'`: "step 1",
		`log = 'xr1'`: "step 1", `pending = '0'`: "damaged", `seed = 'x'`: "damaged",
		`scores = '['`: "damaged", `winners = '[7]'`: "damaged", `status = 'over'`: "damaged", `kind = 'odd'`: "damaged",
		`pending = 'stand0 0'`: "not legal", `log = '0resign'`: "not that of a match that is playing",
	} {
		addMatches(t, s, newMatch(damage, "pig", match.Solo, "", ""))
		testkit.Must(s.db.exec(`UPDATE matches SET `+damage+` WHERE id = $1`, damage))
		testkit.ErrorContains(t, testkit.ErrorOf(s.Match(damage)), want)
		testkit.ErrorIs(t, testkit.ErrorOf(s.Match(damage)), fault.ErrUnreadable)
	}
}

func testAMatchWithOneSeat(t *testing.T, s *Store) {
	addPlayers(t, s, "a")
	single := newMatch("alone", "yacht", match.Solo, "a")
	addMatches(t, s, single, newMatch("versus", "yacht", match.Solo, "a", ""))
	wantStored(t, s, single)
	held := testkit.Must(s.HeldSeats("a"))
	testkit.Equal(t, [2]bool{held[0].Alone, held[1].Alone}, [2]bool{true, false})
}
