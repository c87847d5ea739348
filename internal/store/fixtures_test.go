package store

import (
	"crypto/sha256"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall"
)

// at is a moment some seconds into the tests' day.
func at(seconds int) time.Time {
	return time.Date(2026, 3, 1, 12, 0, seconds, 123e6, time.UTC)
}

// must unwraps a result that the test does not expect to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func wantError(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func open(t testing.TB, opts Options) *Store {
	t.Helper()
	s, err := Open(t.Context(), games.Catalog(), opts)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// change commits an Update whose statements all succeed.
func change(t testing.TB, s *Store, statements func(hall.Tx) []error) {
	t.Helper()
	check(t, s.Update(func(tx hall.Tx) error { return errors.Join(statements(tx)...) }))
}

func player(id string) hall.Player {
	return hall.Player{ID: id, Name: "Name " + id, NameKey: "name" + id, Created: at(0)}
}

func addPlayers(t testing.TB, s *Store, ids ...string) {
	t.Helper()
	change(t, s, func(tx hall.Tx) (errs []error) {
		for _, id := range ids {
			errs = append(errs, tx.PutPlayer(player(id)))
		}
		return errs
	})
}

// newMatch seats the players, and a computer for each "".
func newMatch(id, gameName string, kind hall.Kind, players ...string) *hall.Match {
	game, _ := games.Find(gameName)
	m := &hall.Match{
		Header: hall.Header{ID: id, Game: game, Kind: kind, Status: hall.Playing, Created: at(0), Version: 1},
		Seed:   sha256.Sum256([]byte(id)),
	}
	if kind != hall.Solo {
		m.Code, m.Clock, m.Deadline = "code-"+id, 30*time.Second, at(30)
	}
	for _, id := range players {
		seat := hall.Seat{Player: id, Name: player(id).Name}
		if id == "" {
			seat = hall.Seat{Level: engine.Classic, Name: "Computer"}
		}
		m.Seats = append(m.Seats, seat)
	}
	m.Play = must(engine.NewMatch(game, len(players), m.Seed))
	return m
}

func addMatches(t testing.TB, s *Store, matches ...*hall.Match) {
	t.Helper()
	change(t, s, func(tx hall.Tx) (errs []error) {
		for _, m := range matches {
			errs = append(errs, tx.AddMatch(m))
		}
		return errs
	})
}

func successor(m *hall.Match) *hall.Match {
	next := *m
	next.Seats = slices.Clone(m.Seats)
	next.Version++
	return &next
}

// moved answers the open decision as the classic computer would.
func moved(m *hall.Match) *hall.Match {
	next := successor(m)
	var moves []engine.Move
	for _, seat := range m.Play.Asked() {
		moves = append(moves, engine.Move{Seat: seat, Action: m.Play.Position().Habit(seat, engine.Classic), Timeout: m.Version%7 == 0})
	}
	next.Play = must(m.Play.Play(moves...))
	for i := range next.Seats {
		next.Seats[i].Choice = ""
	}
	if winners, over := next.Play.Position().Result(); over {
		next.Status, next.Ended, next.Deadline = hall.Over, at(99), time.Time{}
		next.Winners, next.Scores = winners, next.Play.Position().Scores()
		for _, event := range next.Play.Events(0) {
			if event.Steps[0].Action == engine.Resign {
				next.Resignations = append(next.Resignations, event.Steps...)
			}
		}
	}
	return next
}

func finished(m *hall.Match, ended time.Time) *hall.Match {
	for m.Status != hall.Over {
		m = moved(m)
	}
	m.Ended = ended
	return m
}

func wantStored(t testing.TB, s *Store, want *hall.Match) {
	t.Helper()
	equal(t, must(s.Match(want.ID)), want)
}

func ids(headers []hall.Header, err error) []string {
	list := []string{}
	for _, header := range must(headers, err) {
		list = append(list, header.ID)
	}
	return list
}
