package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/testkit"
)

func openDaily(v *hall.Visit) *table.Handle { return testkit.Must(v.Daily.Open()) }

// finish plays a solo match to its end, and returns what that meant.
func finish(v *hall.Visit, h *table.Handle, level engine.Level) (table.View, hall.Outcome) {
	defer h.Close()
	for view := h.View(); view.Status != match.Over; view = h.View() {
		testkit.MustDo(h.Move(view.Decision, engine.Choose(view.Position, view.You, level)))
	}
	return h.View(), testkit.Must(v.Outcome(h))
}

func dailyBoard(v *hall.Visit, date string) daily.Board {
	return testkit.Must(v.Daily.Board(daily.Query{Date: date}))
}

func dailyStreak(v *hall.Visit) daily.Streak { return testkit.Must(v.Progress.Report()).DailyStreak }

// passMidnight moves the clock to some time after today's end.
func (a *arcade) passMidnight(by time.Duration) {
	a.clock.Advance(a.clock.Until(testkit.Must(a.visits[0].Daily.Today()).Ends) + by)
}

func linkKeys(into, from *hall.Visit) {
	testkit.MustDo(from.Account.ConfirmLink(testkit.Must(into.Account.Link()).Code))
}

func TestTheDailyIsOneTryAcrossARestart(t *testing.T) {
	a := newArcade(t)
	begun := openDaily(a.enter("ann"))
	testkit.MustDo(move(begun, engine.Roll))
	wantCode(t, begun.Coach(), fault.Forbidden)
	wantCode(t, begun.Cut(begun.View().Decision, "luck"), fault.IllegalMove)
	id := begun.View().Match
	a.stop()
	a.visits = nil
	a.start()

	ann := a.enter("ann")
	if alone := testkit.Must(ann.Tables.Alone(yacht.Game{})); alone.View().Match == id {
		t.Error("an ordinary game alone resumes the daily")
	}
	view, outcome := finish(ann, openDaily(ann), engine.Perfect)
	testkit.Want(t, "match", view.Match, id)
	r := outcome.Daily
	testkit.Want(t, "score, rank, streak and perfect turns", [4]int{r.Score, r.Rank, r.Streak, r.PerfectTurns}, [4]int{r.Par, 1, 1, 12})
	testkit.Want(t, "another try", openDaily(ann).View().Match, id)
	testkit.Want(t, "best score", testkit.Must(ann.Progress.Report()).Games["yacht"].BestScore, 0)
}

func TestNothingShowsTheDaysDiceEarly(t *testing.T) {
	a := newArcade(t)
	ann, bob, cat, guest := a.enter("ann"), a.enter("bob"), a.enter("cat"), a.enter("")
	view, _ := finish(ann, openDaily(ann), engine.Classic)
	testkit.MustDo(move(openDaily(bob), engine.Roll))
	for _, v := range []*hall.Visit{bob, cat, guest} {
		wantCode(t, testkit.ErrorOf(v.Matches.Record(view.Match)), fault.Forbidden)
		wantCode(t, testkit.ErrorOf(v.Matches.Review(view.Match)), fault.Forbidden)
		wantCode(t, testkit.ErrorOf(v.Tables.Resume(view.Match)), fault.NotFound)
		wantCode(t, testkit.ErrorOf(v.Progress.SlipsIn(view.Match)), fault.NotFound)
		testkit.Want(t, "par is secret", dailyBoard(v, "").Par == nil, true)
	}
	finish(bob, openDaily(bob), engine.Easy)
	_, err := bob.Matches.Review(view.Match)
	testkit.Check(t, err)

	seeds := func() []string {
		shown := []string{dailyBoard(ann, view.Daily).Seed, testkit.Must(bob.Matches.Record(view.Match)).Seed, testkit.Must(ann.Tables.Resume(view.Match)).View().Seed}
		for m, err := range ann.Matches.Export() {
			testkit.Check(t, err)
			shown = append(shown, m.Record.Seed)
		}
		return shown
	}
	seed := testkit.Must(ann.Daily.Today()).Seed.String()
	a.passMidnight(daily.Grace - time.Second)
	testkit.Equal(t, seeds(), []string{"", "", "", ""})
	wantCode(t, testkit.ErrorOf(cat.Matches.Record(view.Match)), fault.Forbidden)
	a.clock.Advance(time.Second)
	testkit.Equal(t, seeds(), []string{seed, seed, seed, seed})
	testkit.Check(t, testkit.Must(cat.Matches.Record(view.Match)).Verify())
}

func TestMidnightInMidGame(t *testing.T) {
	a := newArcade(t)
	ann, bob, cat := a.enter("ann"), a.enter("bob"), a.enter("cat")
	finish(bob, openDaily(bob), engine.Easy)
	a.passMidnight(time.Hour)
	date, slow, gone := openDaily(ann).View().Daily, openDaily(bob), openDaily(cat).View().Match

	a.passMidnight(time.Minute)
	view, outcome := finish(ann, openDaily(ann), engine.Easy)
	testkit.Want(t, "in the grace", [3]any{view.Daily, view.Ruling, outcome.Daily.Streak}, [3]any{date, match.RuledDaily, 1})

	a.clock.Advance(daily.Grace)
	view, outcome = finish(ann, slow, engine.Perfect)
	testkit.Want(t, "too late", [3]any{view.Ruling, outcome.Daily.Rank, outcome.Daily.Streak}, [3]any{match.RuledDailyMissed, 0, 0})
	if next := openDaily(cat).View(); next.Match == gone || next.Daily <= date {
		t.Errorf("after %s has closed, the daily is of %s", date, next.Daily)
	}
	testkit.Want(t, "players", dailyBoard(ann, daily.Yesterday).Players, 1)
	testkit.Want(t, "unfinished", len(testkit.Must(cat.Matches.Unfinished())), 1)
}

func TestGivingUpKeepsTheScoreAndEndsTheStreak(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	finish(ann, openDaily(ann), engine.Easy)
	a.passMidnight(time.Hour)
	testkit.Want(t, "before playing", dailyStreak(ann), daily.Streak{Current: 1, Best: 1})
	h := openDaily(ann)
	testkit.MustDo(h.Resign())
	result := testkit.Must(ann.Outcome(h)).Daily
	testkit.Want(t, "rank and streak", [2]int{result.Rank, result.Streak}, [2]int{1, 0})
	testkit.Want(t, "after giving up", dailyStreak(ann), daily.Streak{Best: 1})
	testkit.Want(t, "another try", openDaily(ann).View().Status, match.Over)
}

func TestLinkingKeepsTheTryThatEndedFirst(t *testing.T) {
	a := newArcade(t)
	desk, laptop, phone := a.enter("desk"), a.enter("laptop"), a.enter("phone")
	finish(desk, openDaily(desk), engine.Easy)
	a.passMidnight(time.Hour)
	open := openDaily(phone)
	first, outcome := finish(laptop, openDaily(laptop), engine.Easy)
	a.clock.Advance(time.Minute)
	finish(desk, openDaily(desk), engine.Perfect)
	linkKeys(desk, laptop)
	linkKeys(desk, phone)

	late, _ := finish(phone, open, engine.Perfect)
	testkit.Want(t, "the try that was in play", late.Ruling, match.RuledDailyMissed)
	testkit.Equal(t, dailyBoard(desk, "").Rows, []daily.Row{{Rank: 1, Name: desk.Account.Name(), Score: first.Position.Scores()[0], Cost: outcome.Daily.Cost, You: true}})
	testkit.Want(t, "try", openDaily(desk).View().Match, first.Match)
	testkit.Want(t, "streak", dailyStreak(phone).Current, 2)
	testkit.Want(t, "history", len(testkit.Must(desk.Matches.History(10))), 4)
}

func TestGuestsAndHiddenAndDeletedPlayersAreOnNoDailyBoard(t *testing.T) {
	a := newArcade(t)
	ann, bob, guest := a.enter("ann"), a.enter("bob"), a.enter("")
	finish(ann, openDaily(ann), engine.Easy)
	finish(bob, openDaily(bob), engine.Easy)
	view, outcome := finish(guest, openDaily(guest), engine.Perfect)
	testkit.Want(t, "a guest's game is practice", view.Practice && view.Daily == "" && outcome.Daily == nil, true)
	testkit.Want(t, "a guest's dice are the day's", view.Seed == testkit.Must(ann.Daily.Today()).Seed.String(), false)
	listed := func() [2]int {
		_, leaders, err := guest.Daily.Leaders()
		testkit.MustDo(err)
		return [2]int{dailyBoard(guest, "").Players, len(leaders)}
	}
	testkit.Want(t, "at first", listed(), [2]int{2, 2})
	testkit.Want(t, "a tie's rank", dailyBoard(guest, "").Rows[1].Rank, 1)
	testkit.Want(t, "exported", len(exported(bob).Dailies), 1)

	testkit.MustDo(testkit.Must(a.enter("admin").Admin()).Hide(ann.Account.Name(), true))
	testkit.Want(t, "after hiding", listed(), [2]int{1, 1})
	testkit.MustDo(bob.Account.Delete())
	testkit.Want(t, "after deleting", listed(), [2]int{0, 0})
	testkit.Eventually(t, "only ann's rows are left", func() bool {
		return a.sql(`SELECT (SELECT COUNT(*) FROM tries) || (SELECT COUNT(*) FROM progress)`) == "11"
	})
}

func TestAKeyHasOneTryADayWhoeverItBelongsTo(t *testing.T) {
	a := newArcade(t)
	ann, desk, laptop := a.enter("ann"), a.enter("desk"), a.enter("laptop")
	testkit.MustDo(move(openDaily(ann), engine.Roll))
	testkit.MustDo(ann.Account.Delete())
	finish(desk, openDaily(desk), engine.Easy)
	// The laptop's key has not played, but as the desk's it can read the day's dice.
	linkKeys(desk, laptop)
	testkit.MustDo(desk.Account.Unlink("SHA256:laptop"))
	for _, key := range []string{"ann", "laptop"} {
		testkit.ErrorContains(t, testkit.ErrorOf(a.enter(key).Daily.Open()), "has had its try")
	}
	a.passMidnight(time.Hour)
	for _, key := range []string{"ann", "laptop"} {
		testkit.Want(t, key+" tomorrow", openDaily(a.enter(key)).View().Status, match.Playing)
	}
}

func TestTheDailyOutlivesAClockThatWasAYearAhead(t *testing.T) {
	const year = 365 * 24 * time.Hour
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	begun := openDaily(ann).View()
	a.clock.Advance(year)
	finish(bob, openDaily(bob), engine.Easy)
	testkit.Want(t, "a year on is the same day", openDaily(ann).View().Daily == begun.Daily, false)
	a.clock.Advance(-year)

	view, outcome := finish(ann, openDaily(ann), engine.Easy)
	testkit.Want(t, "the try that was begun", [2]string{view.Match, string(view.Ruling)}, [2]string{begun.Match, string(match.RuledDaily)})
	testkit.Want(t, "streak", outcome.Daily.Streak, 1)
	a.passMidnight(time.Hour)
	view, outcome = finish(ann, openDaily(ann), engine.Easy)
	testkit.Want(t, "the next day", view.Daily, "2030-01-03")
	testkit.Want(t, "streak on the next day", outcome.Daily.Streak, 2)
}
