package hall_test

import (
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
)

func TestLookingAroundAndGuestsStoreNothing(t *testing.T) {
	a := newArcade(t)
	name := a.enter("ann").Name()
	want(t, "name on a second visit", a.enter("ann").Name(), name)
	must(a.enter("ann").Scores(hall.ScoresQuery{Game: pig.Game{}}))

	guest := a.enter("")
	end := playOut(solo(guest), engine.Classic)
	check(must(guest.Record(end.Match)).Verify())
	want(t, "the guest's tally", record(guest, "pig").Played, 1)
	want(t, "the guest's history", must(guest.History(5))[0].Match, end.Match)
	want(t, "stored", must(a.store.Totals()), hall.Totals{})

	guest.Leave()
	wantCode(t, failure(a.enter("").Record(end.Match)), hall.NotFound)
}

func TestAMatchWaitsThroughARestartAndCountsOnce(t *testing.T) {
	a := newArcade(t)
	h := solo(a.enter("ann"))
	check(h.Cut(0, "my  phrase, with \"marks\""))
	check(move(h, engine.Roll))
	before := h.View()
	want(t, "seed in play", before.Seed+must(a.enter("bob").Record(before.Match)).Seed, "")
	a.stop()
	a.start()

	ann := a.enter("ann")
	h = must(ann.Solo(pig.Game{}, engine.Easy))
	want(t, "position", h.View().Position, before.Position)
	want(t, "level", h.View().Seats[1].Level, engine.Classic)
	end := playOut(h, engine.Classic)
	check(must(ann.Record(before.Match)).Verify())
	r := record(ann, "pig")
	want(t, "played", r.Versus["classic"].Played, 1)
	want(t, "tally", [2]int{r.SoloWins, r.ComputerWins}, [2]int{1 - end.Winners[0], end.Winners[0]})
}

func TestTheLevelMayChangeUntilTheFirstMove(t *testing.T) {
	ann := newArcade(t).enter("ann")
	solo(ann).Close()
	want(t, "level", must(ann.Solo(pig.Game{}, engine.Perfect)).View().Seats[1].Level, engine.Perfect)
	want(t, "unfinished", len(must(ann.Unfinished())), 1)
}

func TestTwoTerminalsAreBothLive(t *testing.T) {
	a := newArcade(t)
	one, other := solo(a.enter("ann")), a.enter("ann")
	two := solo(other)
	check(one.Move(0, engine.Roll))
	await(t, other, func() bool { return two.View().Decision > 0 })
	wantCode(t, two.Move(0, engine.Roll), hall.StaleMove)
	wantCode(t, move(two, engine.Stand), hall.IllegalMove)
	check(move(two, engine.Roll))
}

func TestAFailedMoveHasNotHappened(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := solo(ann)
	a.store.down.Store(true)
	wantCode(t, h.Move(0, engine.Roll), hall.Unavailable)
	wantCode(t, h.Resign(), hall.Unavailable)
	want(t, "events", h.View().Len, 0)
	a.store.down.Store(false)
	check(h.Move(0, engine.Roll))
	want(t, "played", record(ann, "pig").Played, 0)
}

func TestACommitWithNoAnswerIsNotAppliedTwice(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := solo(ann)
	a.store.losesAnswers.Store(true)
	wantCode(t, h.Move(0, engine.Roll), hall.Unavailable)
	wantCode(t, h.Move(0, engine.Roll), hall.StaleMove)
	wantCode(t, h.Resign(), hall.Unavailable)
	wantCode(t, h.Resign(), hall.StaleMove)
	want(t, "played", record(ann, "pig").Played, 1)
}

func TestASharedWinCountsForBothSides(t *testing.T) {
	ann := newArcade(t).enter("ann")
	var wins [2]int
	for shared := false; !shared; {
		end := playOut(must(ann.Solo(altars.Game{}, "")), engine.Classic)
		for _, seat := range end.Winners {
			wins[seat]++
		}
		shared = len(end.Winners) == 2
	}
	r := record(ann, "altars")
	want(t, "tally", [2]int{r.SoloWins, r.ComputerWins}, wins)
	want(t, "losses", r.Losses, r.Played-wins[0])
}

func TestTheCoachKeepsAMatchOffTheBoards(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := solo(ann)
	_, offered := h.Odds()
	want(t, "odds before asking", offered, false)
	check(h.Coach())
	odds, _ := h.Odds()
	want(t, "chance", int(odds.Value*1e4), 5305)
	playOut(h, engine.Perfect)
	want(t, "played", record(ann, "pig").Played, 1)
	want(t, "marked", must(ann.History(1))[0].Coached, true)
	want(t, "rows", len(must(ann.Scores(hall.ScoresQuery{Game: pig.Game{}})).Rows), 0)
	wantCode(t, table(pig.Game{}, ann, a.enter("bob"))[0].Coach(), hall.Forbidden)
}
