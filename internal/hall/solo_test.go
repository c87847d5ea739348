package hall_test

import (
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/admin"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/testkit"
)

func TestLookingAroundAndGuestsStoreNothing(t *testing.T) {
	a := newArcade(t)
	name := a.enter("ann").Account.Name()
	testkit.Want(t, "name on a second visit", a.enter("ann").Account.Name(), name)
	testkit.Must(a.enter("ann").Boards.Scores(ranking.ScoresQuery{Game: pig.Game{}}))

	guest := a.enter("")
	end := playOut(solo(guest), engine.Classic)
	testkit.MustDo(testkit.Must(guest.Matches.Record(end.Match)).Verify())
	testkit.Want(t, "the guest's tally", record(guest, "pig").Played, 1)
	testkit.Want(t, "the guest's history", testkit.Must(guest.Matches.History(5))[0].Match, end.Match)
	testkit.Want(t, "stored", a.totals(), admin.Totals{})

	guest.Leave()
	wantCode(t, testkit.ErrorOf(a.enter("").Matches.Record(end.Match)), fault.NotFound)
}

func TestAMatchWaitsThroughARestartAndCountsOnce(t *testing.T) {
	a := newArcade(t)
	h := solo(a.enter("ann"))
	testkit.MustDo(h.Cut(0, "my  phrase, with \"marks\""))
	testkit.MustDo(move(h, engine.Roll))
	before := h.View()
	testkit.Want(t, "seed in play", before.Seed+testkit.Must(a.enter("bob").Matches.Record(before.Match)).Seed, "")
	a.stop()
	a.start()

	ann := a.enter("ann")
	h = testkit.Must(ann.Tables.Solo(pig.Game{}, engine.Easy))
	testkit.Want(t, "position", h.View().Position, before.Position)
	testkit.Want(t, "level", h.View().Seats[1].Level, engine.Classic)
	end := playOut(h, engine.Classic)
	testkit.MustDo(testkit.Must(ann.Matches.Record(before.Match)).Verify())
	r := record(ann, "pig")
	testkit.Want(t, "played", r.Versus["classic"].Played, 1)
	testkit.Want(t, "tally", [2]int{r.SoloWins, r.ComputerWins}, [2]int{1 - end.Winners[0], end.Winners[0]})
}

func TestTheLevelMayChangeUntilTheFirstMove(t *testing.T) {
	ann := newArcade(t).enter("ann")
	solo(ann).Close()
	testkit.Want(t, "level", testkit.Must(ann.Tables.Solo(pig.Game{}, engine.Perfect)).View().Seats[1].Level, engine.Perfect)
	testkit.Want(t, "unfinished", len(testkit.Must(ann.Matches.Unfinished())), 1)
}

func TestTwoTerminalsAreBothLive(t *testing.T) {
	a := newArcade(t)
	one, other := solo(a.enter("ann")), a.enter("ann")
	two := solo(other)
	testkit.MustDo(one.Move(0, engine.Roll))
	await(t, other, func() bool { return two.View().Decision > 0 })
	wantCode(t, two.Move(0, engine.Roll), fault.StaleMove)
	wantCode(t, move(two, engine.Stand), fault.IllegalMove)
	testkit.MustDo(move(two, engine.Roll))
}

func TestAFailedMoveHasNotHappened(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := solo(ann)
	a.store.down.Store(true)
	wantCode(t, h.Move(0, engine.Roll), fault.Unavailable)
	wantCode(t, h.Resign(), fault.Unavailable)
	testkit.Want(t, "events", h.View().Len, 0)
	a.store.down.Store(false)
	testkit.MustDo(h.Move(0, engine.Roll))
	testkit.Want(t, "played", record(ann, "pig").Played, 0)
}

func TestACommitWithNoAnswerIsNotAppliedTwice(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := solo(ann)
	a.store.losesAnswers.Store(true)
	wantCode(t, h.Move(0, engine.Roll), fault.Unavailable)
	wantCode(t, h.Move(0, engine.Roll), fault.StaleMove)
	wantCode(t, h.Resign(), fault.Unavailable)
	wantCode(t, h.Resign(), fault.StaleMove)
	testkit.Want(t, "played", record(ann, "pig").Played, 1)
}

func TestASharedWinCountsForBothSides(t *testing.T) {
	ann := newArcade(t).enter("ann")
	var wins [2]int
	for shared := false; !shared; {
		end := playOut(testkit.Must(ann.Tables.Solo(altars.Game{}, "")), engine.Classic)
		for _, seat := range end.Winners {
			wins[seat]++
		}
		shared = len(end.Winners) == 2
	}
	r := record(ann, "altars")
	testkit.Want(t, "tally", [2]int{r.SoloWins, r.ComputerWins}, wins)
	testkit.Want(t, "losses", r.Losses, r.Played-wins[0])
}

func TestTheCoachKeepsAMatchOffTheBoards(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	h := solo(ann)
	_, offered := h.Odds()
	testkit.Want(t, "odds before asking", offered, false)
	testkit.MustDo(h.Coach())
	odds, _ := h.Odds()
	testkit.Want(t, "chance", int(odds.Value*1e4), 5305)
	playOut(h, engine.Perfect)
	testkit.Want(t, "played", record(ann, "pig").Played, 1)
	testkit.Want(t, "marked", testkit.Must(ann.Matches.History(1))[0].Coached, true)
	testkit.Want(t, "rows", len(testkit.Must(ann.Boards.Scores(ranking.ScoresQuery{Game: pig.Game{}})).Rows), 0)
	wantCode(t, sitDown(pig.Game{}, ann, a.enter("bob"))[0].Coach(), fault.Forbidden)
}
