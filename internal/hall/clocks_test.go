package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/testkit"
)

// runOut lets the open decision's time pass.
func (a *arcade) runOut(v *hall.Visit, h *table.Handle) table.View {
	a.t.Helper()
	before := h.View()
	a.clock.Advance(before.Deadline.Sub(a.clock.Now()))
	await(a.t, v, func() bool { return h.View().Len > before.Len || h.View().Status != before.Status })
	return h.View()
}

func TestTheClockPlaysSafeAndThreeMissesResign(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := testkit.Must(ann.Tables.Host(table.Options{Game: pig.Game{}, Computers: 1}))
	for range match.MaxMisses {
		testkit.Want(t, "status", h.View().Status, match.Playing)
		before := h.View()
		step := a.runOut(ann, h).Events(before.Len)[0].Steps[0]
		testkit.Want(t, "by the clock", step.Timeout, true)
		if h.View().Status == match.Playing {
			testkit.Want(t, "move", step.Action, engine.Safest(before.Position, before.You))
		}
	}
	testkit.Want(t, "resigned on time", h.View().Seats[h.View().You].TimedOut, true)
	testkit.Want(t, "the record of one who never moved", record(ann, "pig").Score, ranking.Score{})
	testkit.MustDo(testkit.Must(ann.Matches.Record(h.View().Match)).Verify())
}

func TestTheClockMovesOnlyForTheLate(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	seats := sitDown(altars.Game{}, ann, a.enter("bob"))
	testkit.MustDo(move(seats[0], engine.Roll))
	steps := a.runOut(ann, seats[0]).Events(0)[0].Steps
	testkit.Want(t, "ann", [2]bool{steps[0].Action == engine.Roll, steps[0].Timeout}, [2]bool{true, false})
	testkit.Want(t, "bob", [2]bool{steps[1].Action == engine.Stand, steps[1].Timeout}, [2]bool{true, true})
}

func TestAMoveRacingItsDeadlineSettlesOnce(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	for round := 1; round <= 20; round++ {
		seats := sitDown(altars.Game{}, ann, bob)
		testkit.MustDo(move(seats[0], engine.Stand))
		a.clock.Advance(match.DefaultClock)
		err := seats[1].Move(0, engine.Stand)
		await(t, ann, func() bool { return seats[0].View().Status == match.Over })
		testkit.Want(t, "the clock moved", seats[0].View().Events(0)[0].Steps[1].Timeout, fault.CodeOf(err) == fault.StaleMove)
		testkit.Want(t, "record", record(bob, "altars").Score, ranking.Score{Played: round, Wins: round})
	}
}

func TestDowntimeCostsNobody(t *testing.T) {
	a := newArcade(t)
	seats := sitDown(altars.Game{}, a.enter("ann"), a.enter("bob"))
	testkit.MustDo(move(seats[0], engine.Roll))
	code := seats[0].View().Code
	waiting := testkit.Must(a.enter("cy").Tables.Host(table.Options{Game: pig.Game{}})).View()
	a.stop()
	a.clock.Advance(time.Hour)
	a.start()

	bob := a.enter("bob")
	h := testkit.Must(bob.Tables.Join(code))
	testkit.Want(t, "time left", h.View().Deadline.Sub(a.clock.Now()), match.DefaultClock)
	testkit.MustDo(move(h, engine.Roll))
	testkit.Want(t, "ann's choice was kept", h.View().Decision, 1)
	testkit.Want(t, "a waiting table keeps its time", testkit.Must(bob.Tables.Watch(waiting.Code)).View().Deadline.Sub(a.clock.Now()) >= 30*time.Minute, true)
}

func TestUnfilledTablesExpire(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := testkit.Must(ann.Tables.Host(table.Options{Game: pig.Game{}}))
	testkit.Want(t, "status", a.runOut(ann, h).Status, match.Closed)
	wantCode(t, testkit.ErrorOf(a.enter("bob").Tables.Join(h.View().Code)), fault.NotFound)
	testkit.Want(t, "matches", a.totals().Matches, 0)
}
