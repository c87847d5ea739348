package hall_test

import (
	"fmt"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/testkit"
)

func TestABoardShowsYourRankOffThePage(t *testing.T) {
	a := newArcade(t)
	last := a.enter("last")
	for i, wins := range []int{1, 3, 3} {
		for range wins {
			beat(a.enter(fmt.Sprint("key", i)), last)
		}
	}
	board := testkit.Must(last.Boards.Scores(ranking.ScoresQuery{Game: altars.Game{}, Limit: 2}))
	testkit.Want(t, "ranks", [3]int{board.Rows[0].Rank, board.Rows[1].Rank, board.You.Rank}, [3]int{1, 1, 4})
	testkit.Want(t, "my row", board.You.Score, ranking.Score{Played: 7, Losses: 7})

	week := ranking.ScoresQuery{Game: altars.Game{}, Period: ranking.ThisWeek}
	testkit.Want(t, "this week", len(testkit.Must(last.Boards.Scores(week)).Rows), 4)
	a.clock.Advance(7 * 24 * time.Hour)
	testkit.Want(t, "next week", len(testkit.Must(last.Boards.Scores(week)).Rows), 0)
}

func TestBotsAreRankedApart(t *testing.T) {
	ann := newArcade(t).enter("ann")
	ann.MarkBot()
	playOut(solo(ann), engine.Classic)
	testkit.Want(t, "played", record(ann, "pig").Played, 1)
	testkit.Want(t, "people", len(testkit.Must(ann.Boards.Scores(ranking.ScoresQuery{Game: pig.Game{}})).Rows), 0)
	testkit.Want(t, "bots", len(testkit.Must(ann.Boards.Scores(ranking.ScoresQuery{Game: pig.Game{}, Bots: true})).Rows), 1)
}

func TestAccuracyRanksSkillAfterEnoughGames(t *testing.T) {
	a := newArcade(t)
	sharp, timid := a.enter("sharp"), a.enter("timid")
	query := ranking.ScoresQuery{Game: altars.Game{}, Board: ranking.Accuracy}
	for range ranking.MinJudged {
		testkit.Want(t, "rows too early", len(testkit.Must(sharp.Boards.Scores(query)).Rows), 0)
		playOut(testkit.Must(timid.Tables.Solo(altars.Game{}, engine.Perfect)), engine.Easy)
		playOut(testkit.Must(sharp.Tables.Solo(altars.Game{}, engine.Perfect)), engine.Perfect)
	}
	rows := testkit.Must(sharp.Boards.Scores(query)).Rows
	testkit.Want(t, "perfect play leads at no cost", rows[0].You && *rows[0].Cost == 0 && *rows[1].Cost > 0, true)
}

func TestRatings(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	query := ranking.ScoresQuery{Game: altars.Game{}, Board: ranking.Rated}
	beat(ann, a.enter(""))
	testkit.Want(t, "against a guest", record(ann, "altars").Rating, nil)
	beat(ann, bob)
	testkit.Want(t, "first win", *record(ann, "altars").Rating, ranking.RatingView{Value: 1662, Deviation: 290, Provisional: true})
	testkit.Want(t, "first loss", record(bob, "altars").Rating.Value, 1338)
	testkit.Want(t, "provisional rows", len(testkit.Must(ann.Boards.Scores(query)).Rows), 0)

	for range match.MaxPerPair - 1 {
		beat(bob, ann)
		ann, bob = bob, ann
	}
	capped := *record(ann, "altars").Rating
	beat(ann, bob)
	testkit.Want(t, "past the daily number", *record(ann, "altars").Rating, capped)

	a.clock.Advance(24 * time.Hour)
	for range match.MaxPerPair {
		beat(bob, ann)
		ann, bob = bob, ann
	}
	testkit.Want(t, "ranked", *testkit.Must(ann.Boards.Scores(query)).You.Rating, record(ann, "altars").Rating.Value)
}

func TestASeasonKeepsTheRatingsThatItEndedWith(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	admin := testkit.Must(a.enter("admin").Admin())
	testkit.Must(admin.StartSeason("First"))
	for range 2 {
		for range match.MaxPerPair / 2 {
			beat(ann, bob)
			beat(bob, ann)
		}
		a.clock.Advance(24 * time.Hour)
	}
	final := record(ann, "altars").Rating.Value
	testkit.Must(admin.StartSeason("Second"))
	beat(ann, bob)
	testkit.Check(t, admin.Hide(ann.Account.Name(), true), admin.Hide(ann.Account.Name(), false))
	for season, want := range map[string]int{"First": final, "Second": record(ann, "altars").Rating.Value} {
		board := testkit.Must(ann.Boards.Scores(ranking.ScoresQuery{Game: altars.Game{}, Board: ranking.Rated, Season: season}))
		testkit.Want(t, season, *board.You.Rating, want)
	}
}

func TestHandingASeatToABotDodgesNoLoss(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	seats := sitDown(altars.Game{}, ann, a.enter("bob"))
	rollOnce(seats)
	ann.MarkBot()
	testkit.MustDo(seats[0].Resign())
	testkit.Want(t, "rating", record(ann, "altars").Rating.Value, 1338)
	testkit.Want(t, "bot rating", record(ann, "altars").BotRating, nil)
}

func TestResigningToABustSeatIsStillALoss(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	seats := sitDown(altars.Game{}, ann, bob)
	status := func() string { return fmt.Sprint(seats[0].View().Position.Details().Status) }
	for status() == "[rolling rolling]" {
		testkit.MustDo(move(seats[0], engine.Roll))
		testkit.MustDo(move(seats[1], engine.Roll))
	}
	resigner := map[string]int{"[rolling bust]": 0, "[bust rolling]": 1}
	seat, found := resigner[status()]
	if !found {
		t.Fatalf("these dice end in %s", status())
	}
	testkit.MustDo(seats[seat].Resign())
	testkit.Want(t, "rating", record([]*hall.Visit{ann, bob}[seat], "altars").Rating.Value, 1338)
}

func TestLinkingDoesNotResetThePairLimit(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	for range match.MaxPerPair {
		beat(ann, bob)
	}
	capped := *record(ann, "altars").Rating
	testkit.MustDo(ann.Account.ConfirmLink(testkit.Must(a.enter("fresh").Account.Link()).Code))
	beat(ann, bob)
	testkit.Want(t, "rating", *record(ann, "altars").Rating, capped)
}
