package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
)

// runOut lets the open decision's time pass.
func (a *arcade) runOut(v *hall.Visit, h *hall.Handle) hall.View {
	a.t.Helper()
	before := h.View()
	a.clock.Advance(before.Deadline.Sub(a.clock.Now()))
	await(a.t, v, func() bool { return h.View().Len > before.Len || h.View().Status != before.Status })
	return h.View()
}

func TestTheClockPlaysSafeAndThreeMissesResign(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := must(ann.Host(hall.TableOptions{Game: pig.Game{}, Computers: 1}))
	for range hall.MaxMisses {
		want(t, "status", h.View().Status, hall.Playing)
		before := h.View()
		step := a.runOut(ann, h).Events(before.Len)[0].Steps[0]
		want(t, "by the clock", step.Timeout, true)
		if h.View().Status == hall.Playing {
			want(t, "move", step.Action, engine.Safest(before.Position, before.You))
		}
	}
	want(t, "record", record(ann, "pig").Score, hall.Score{Played: 1, Losses: 1})
	check(must(ann.Record(h.View().Match)).Verify())
}

func TestTheClockMovesOnlyForTheLate(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	seats := table(altars.Game{}, ann, a.enter("bob"))
	check(move(seats[0], engine.Roll))
	steps := a.runOut(ann, seats[0]).Events(0)[0].Steps
	want(t, "ann", [2]bool{steps[0].Action == engine.Roll, steps[0].Timeout}, [2]bool{true, false})
	want(t, "bob", [2]bool{steps[1].Action == engine.Stand, steps[1].Timeout}, [2]bool{true, true})
}

func TestAMoveRacingItsDeadlineSettlesOnce(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	for round := 1; round <= 20; round++ {
		seats := table(altars.Game{}, ann, bob)
		check(move(seats[0], engine.Stand))
		a.clock.Advance(hall.DefaultClock)
		err := seats[1].Move(0, engine.Stand)
		await(t, ann, func() bool { return seats[0].View().Status == hall.Over })
		want(t, "the clock moved", seats[0].View().Events(0)[0].Steps[1].Timeout, hall.CodeOf(err) == hall.StaleMove)
		want(t, "record", record(bob, "altars").Score, hall.Score{Played: round, Wins: round})
	}
}

func TestDowntimeCostsNobody(t *testing.T) {
	a := newArcade(t)
	seats := table(altars.Game{}, a.enter("ann"), a.enter("bob"))
	check(move(seats[0], engine.Roll))
	code := seats[0].View().Code
	waiting := must(a.enter("cy").Host(hall.TableOptions{Game: pig.Game{}})).View()
	a.stop()
	a.clock.Advance(time.Hour)
	a.start()

	bob := a.enter("bob")
	h := must(bob.Join(code))
	want(t, "time left", h.View().Deadline.Sub(a.clock.Now()), hall.DefaultClock)
	check(move(h, engine.Roll))
	want(t, "ann's choice was kept", h.View().Decision, 1)
	want(t, "a waiting table keeps its time", must(bob.Watch(waiting.Code)).View().Deadline.Sub(a.clock.Now()) >= 30*time.Minute, true)
}

func TestUnfilledTablesExpire(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := must(ann.Host(hall.TableOptions{Game: pig.Game{}}))
	want(t, "status", a.runOut(ann, h).Status, hall.Closed)
	wantCode(t, failure(a.enter("bob").Join(h.View().Code)), hall.NotFound)
	want(t, "matches", must(a.store.Totals()).Matches, 0)
}
