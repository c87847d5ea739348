package hall_test

import (
	"errors"
	"math/rand/v2"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// flaky is the real store with a switch that makes writes fail, before or after they happen.
type flaky struct {
	*store.Store
	down, losesAnswers atomic.Bool
}

func (f *flaky) write(commit func() error) error {
	if f.down.Load() {
		return errors.New("disk on fire")
	}
	if err := commit(); err != nil || !f.losesAnswers.Load() {
		return err
	}
	return hall.ErrUncertain
}

func (f *flaky) SaveMatch(before, after *hall.Match) error {
	return f.write(func() error { return f.Store.SaveMatch(before, after) })
}

func (f *flaky) Update(change func(hall.Tx) error) error {
	return f.write(func() error { return f.Store.Update(change) })
}

// arcade is a hall on a real database, with a fake clock and seeded dice.
type arcade struct {
	t      *testing.T
	hall   *hall.Hall
	store  *flaky
	clock  *clockwork.FakeClock
	random *rand.ChaCha8
	visits []*hall.Visit
}

func newArcade(t *testing.T) *arcade {
	t.Helper()
	db := must(store.Open(t.Context(), store.Options{Dir: t.TempDir()}))
	a := &arcade{
		t: t, store: &flaky{Store: db}, random: rand.NewChaCha8([32]byte{1}),
		clock: clockwork.NewFakeClockAt(time.Date(2030, 1, 2, 3, 0, 0, 0, time.UTC)),
	}
	a.start()
	t.Cleanup(func() {
		a.stop()
		check(db.Close())
	})
	return a
}

func (a *arcade) start() {
	a.hall = must(hall.New(hall.Config{Store: a.store, Clock: a.clock, Random: a.random}))
}

func (a *arcade) stop() {
	for _, v := range a.visits {
		v.Leave()
	}
	a.hall.Close()
}

func identity(key string) hall.Identity {
	id := hall.Identity{Address: netip.MustParseAddr("192.0.2.1"), Admin: key == "admin"}
	if key != "" {
		id.Fingerprint = "SHA256:" + key
	}
	return id
}

// enter admits a key; "" is a guest and "admin" an admin.
func (a *arcade) enter(key string) *hall.Visit {
	v := must(a.hall.Enter(a.t.Context(), identity(key)))
	a.visits = append(a.visits, v)
	return v
}

// table seats the visits at a new table, and returns their handles in seat order.
func table(game engine.Game, visits ...*hall.Visit) []*hall.Handle {
	handles := []*hall.Handle{must(visits[0].Host(hall.TableOptions{Game: game, Seats: len(visits)}))}
	for _, v := range visits[1:] {
		handles = append(handles, must(v.Join(handles[0].View().Code)))
	}
	seated := make([]*hall.Handle, len(handles))
	for _, handle := range handles {
		seated[handle.View().You] = handle
	}
	return seated
}

// beat has loser resign a two-seat table to winner, and returns the match's id.
func beat(winner, loser *hall.Visit) string {
	seats := table(altars.Game{}, winner, loser)
	defer seats[0].Close()
	defer seats[1].Close()
	check(seats[1].Resign())
	return seats[0].View().Match
}

func move(h *hall.Handle, action engine.Action) error { return h.Move(h.View().Decision, action) }

// playOut plays a solo match to its end as a computer of that level would.
func playOut(h *hall.Handle, level engine.Level) hall.View {
	defer h.Close()
	for {
		view := h.View()
		if view.Status == hall.Over {
			return view
		}
		check(h.Move(view.Decision, engine.Choose(view.Position, view.You, level)))
	}
}

func solo(v *hall.Visit) *hall.Handle { return must(v.Solo(pig.Game{}, "")) }

func record(v *hall.Visit, game string) hall.GameRecord { return must(v.Profile()).Games[game] }

// await reads again on each notice until done holds.
func await(t *testing.T, v *hall.Visit, done func() bool) {
	t.Helper()
	for !done() {
		select {
		case <-v.Notices():
		case <-time.After(20 * time.Second):
			t.Fatal("no notice came")
		}
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func failure[T any](_ T, err error) error { return err }

func wantCode(t *testing.T, err error, code hall.Code) {
	t.Helper()
	if hall.CodeOf(err) != code {
		t.Errorf("got %v (%q), want %q", err, hall.CodeOf(err), code)
	}
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %+v, want %+v", what, got, wanted)
	}
}
