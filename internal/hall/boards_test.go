package hall_test

import (
	"fmt"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
)

func TestABoardShowsYourRankOffThePage(t *testing.T) {
	a := newArcade(t)
	last := a.enter("last")
	for i, wins := range []int{1, 3, 3} {
		for range wins {
			beat(a.enter(fmt.Sprint("key", i)), last)
		}
	}
	board := must(last.Scores(hall.ScoresQuery{Game: altars.Game{}, Limit: 2}))
	want(t, "ranks", [3]int{board.Rows[0].Rank, board.Rows[1].Rank, board.You.Rank}, [3]int{1, 1, 4})
	want(t, "my row", board.You.Score, hall.Score{Played: 7, Losses: 7})

	week := hall.ScoresQuery{Game: altars.Game{}, Period: hall.ThisWeek}
	want(t, "this week", len(must(last.Scores(week)).Rows), 4)
	a.clock.Advance(7 * 24 * time.Hour)
	want(t, "next week", len(must(last.Scores(week)).Rows), 0)
}

func TestBotsAreRankedApart(t *testing.T) {
	ann := newArcade(t).enter("ann")
	ann.MarkBot()
	playOut(solo(ann), engine.Classic)
	want(t, "played", record(ann, "pig").Played, 1)
	want(t, "people", len(must(ann.Scores(hall.ScoresQuery{Game: pig.Game{}})).Rows), 0)
	want(t, "bots", len(must(ann.Scores(hall.ScoresQuery{Game: pig.Game{}, Bots: true})).Rows), 1)
}

func TestAccuracyRanksSkillAfterEnoughGames(t *testing.T) {
	a := newArcade(t)
	sharp, timid := a.enter("sharp"), a.enter("timid")
	query := hall.ScoresQuery{Game: altars.Game{}, Board: hall.Accuracy}
	for range hall.MinJudged {
		want(t, "rows too early", len(must(sharp.Scores(query)).Rows), 0)
		playOut(must(timid.Solo(altars.Game{}, engine.Perfect)), engine.Easy)
		playOut(must(sharp.Solo(altars.Game{}, engine.Perfect)), engine.Perfect)
	}
	rows := must(sharp.Scores(query)).Rows
	want(t, "perfect play leads at no cost", rows[0].You && *rows[0].Cost == 0 && *rows[1].Cost > 0, true)
}

func TestRatings(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	query := hall.ScoresQuery{Game: altars.Game{}, Board: hall.Rated}
	beat(ann, a.enter(""))
	want(t, "against a guest", record(ann, "altars").Rating, nil)
	beat(ann, bob)
	want(t, "first win", *record(ann, "altars").Rating, hall.RatingView{Value: 1662, Deviation: 290, Provisional: true})
	want(t, "first loss", record(bob, "altars").Rating.Value, 1338)
	want(t, "provisional rows", len(must(ann.Scores(query)).Rows), 0)

	for range hall.MaxPerPair - 1 {
		beat(bob, ann)
		ann, bob = bob, ann
	}
	capped := *record(ann, "altars").Rating
	beat(ann, bob)
	want(t, "past the daily number", *record(ann, "altars").Rating, capped)

	a.clock.Advance(24 * time.Hour)
	for range hall.MaxPerPair {
		beat(bob, ann)
		ann, bob = bob, ann
	}
	want(t, "ranked", *must(ann.Scores(query)).You.Rating, record(ann, "altars").Rating.Value)
}

func TestHandingASeatToABotDodgesNoLoss(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	seats := table(altars.Game{}, ann, a.enter("bob"))
	rollOnce(seats)
	ann.MarkBot()
	check(seats[0].Resign())
	want(t, "rating", record(ann, "altars").Rating.Value, 1338)
	want(t, "bot rating", record(ann, "altars").BotRating, nil)
}

func TestResigningToABustSeatIsStillALoss(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	seats := table(altars.Game{}, ann, bob)
	status := func() string { return fmt.Sprint(seats[0].View().Position.Details().Status) }
	for status() == "[rolling rolling]" {
		check(move(seats[0], engine.Roll))
		check(move(seats[1], engine.Roll))
	}
	resigner := map[string]int{"[rolling bust]": 0, "[bust rolling]": 1}
	seat, found := resigner[status()]
	if !found {
		t.Fatalf("these dice end in %s", status())
	}
	check(seats[seat].Resign())
	want(t, "rating", record([]*hall.Visit{ann, bob}[seat], "altars").Rating.Value, 1338)
}

func TestLinkingDoesNotResetThePairLimit(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	for range hall.MaxPerPair {
		beat(ann, bob)
	}
	capped := *record(ann, "altars").Rating
	check(ann.ConfirmLink(must(a.enter("fresh").Link()).Code))
	beat(ann, bob)
	want(t, "rating", *record(ann, "altars").Rating, capped)
}
