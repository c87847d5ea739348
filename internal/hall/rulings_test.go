package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
)

func board(v *hall.Visit, game engine.Game) hall.Board {
	return must(v.Scores(hall.ScoresQuery{Game: game}))
}

func wantRuling(t *testing.T, v *hall.Visit, match string, ruling hall.Ruling) {
	t.Helper()
	for _, m := range must(v.History(hall.MaxRows)) {
		if m.Match == match {
			want(t, "ruling", m.Ruling, ruling)
			want(t, "told", m.Note != "", true)
			return
		}
	}
	t.Errorf("match %s is not in the history", match)
}

func TestATableWhereSomebodyNeverMovedCountsForNothing(t *testing.T) {
	for name, play := range map[string]func(a *arcade, ann *hall.Visit, seats []*hall.Handle){
		"resigned at once": func(_ *arcade, _ *hall.Visit, seats []*hall.Handle) { check(seats[1].Resign()) },
		"only cut": func(_ *arcade, _ *hall.Visit, seats []*hall.Handle) {
			check(seats[1].Cut(0, "hello"))
			check(move(seats[0], engine.Roll))
			check(seats[1].Resign())
		},
		"only line mode's own roll": func(_ *arcade, _ *hall.Visit, seats []*hall.Handle) {
			check(seats[1].AutoMove(0, engine.Roll))
			check(move(seats[0], engine.Roll))
			check(seats[1].Resign())
		},
		"left to the clock": func(a *arcade, ann *hall.Visit, seats []*hall.Handle) {
			check(move(seats[0], engine.Roll))
			a.runOut(ann, seats[0])
			check(move(seats[0], engine.Stand))
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := newArcade(t)
			ann := a.enter("ann")
			seats := table(altars.Game{}, ann, a.enter("bob"))
			play(a, ann, seats)
			wantRuling(t, ann, seats[0].View().Match, hall.RuledNoMove)
			want(t, "own record", record(ann, "altars").Score, hall.Score{Played: 1, Wins: 1})
			want(t, "rating", record(ann, "altars").Rating, nil)
			want(t, "rows", len(board(ann, altars.Game{}).Rows), 0)
		})
	}
}

func TestThePairLimitHoldsForWinsAndForGuests(t *testing.T) {
	for _, loser := range []string{"bob", ""} {
		a := newArcade(t)
		ann := a.enter("ann")
		for range hall.MaxPerPair {
			beat(ann, a.enter(loser))
		}
		wantRuling(t, ann, beat(ann, a.enter(loser)), hall.RuledPairLimit)

		seats := table(altars.Game{}, ann, a.enter(loser), a.enter("cy"))
		rollOnce(seats)
		check(seats[1].Resign())
		check(seats[2].Resign())
		wantRuling(t, ann, seats[0].View().Match, hall.RuledPairLimit)

		a.clock.Advance(24 * time.Hour)
		beat(ann, a.enter(loser))
		want(t, "wins on the board", board(ann, altars.Game{}).You.Wins, hall.MaxPerPair+1)
	}
}

func TestMatchesGivenUpDoNotCountForAccuracy(t *testing.T) {
	ann := newArcade(t).enter("ann")
	for range 12 {
		h := must(ann.Solo(altars.Game{}, ""))
		check(move(h, engine.Roll))
		check(move(h, engine.Roll))
		check(h.Resign())
	}
	want(t, "rows", len(must(ann.Scores(hall.ScoresQuery{Game: altars.Game{}, Board: hall.Accuracy})).Rows), 0)
	want(t, "with no win", *board(ann, altars.Game{}).You, hall.Row{Rank: 1, Name: ann.Name(), Score: hall.Score{Played: 12, Losses: 12}, You: true, Unranked: true})
}

func TestASoloLossStaysWithWhoeverBeganTheMatch(t *testing.T) {
	for _, beganByHand := range []bool{true, false} {
		a := newArcade(t)
		person, bot := a.enter("ann"), a.enter("ann")
		bot.MarkBot()
		first, second := person, bot
		if !beganByHand {
			first, second = bot, person
		}
		check(move(solo(first), engine.Roll))
		check(solo(second).Resign())
		want(t, "among people", board(person, pig.Game{}).You != nil, beganByHand)
		want(t, "among bots", must(person.Scores(hall.ScoresQuery{Game: pig.Game{}, Bots: true})).You != nil, !beganByHand)
	}
}

func TestAPersonAgainstABotIsUnrated(t *testing.T) {
	a := newArcade(t)
	ann, bot := a.enter("ann"), a.enter("bot")
	bot.MarkBot()
	wantRuling(t, ann, beat(ann, bot), hall.RuledPersonAndBot)
	want(t, "ratings", [2]*hall.RatingView{record(ann, "altars").Rating, record(bot, "altars").BotRating}, [2]*hall.RatingView{})
	want(t, "wins", board(ann, altars.Game{}).You.Wins, 1)
}

func TestAnUnusedRatingLeavesTheBoard(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	for range 2 {
		a.clock.Advance(24 * time.Hour)
		for range hall.MaxPerPair / 2 {
			beat(ann, bob)
			beat(bob, ann)
		}
	}
	query := hall.ScoresQuery{Game: altars.Game{}, Board: hall.Rated}
	want(t, "rows", len(must(ann.Scores(query)).Rows), 2)
	before := *record(ann, "altars").Rating

	a.clock.Advance(3 * 365 * 24 * time.Hour)
	after := *record(ann, "altars").Rating
	want(t, "rested", after.Value == before.Value && after.Deviation > before.Deviation+50 && after.Provisional, true)
	empty := must(a.enter("").Scores(query))
	want(t, "rows after three years", len(empty.Rows), 0)
	wantText(t, empty.Note, "no longer provisional")
}

func TestAnOpenBoardHearsOfResults(t *testing.T) {
	a := newArcade(t)
	cy := a.enter("cy")
	cy.Follow(hall.BoardsFeed)
	beat(a.enter("ann"), a.enter("bob"))
	<-cy.Notices()
	want(t, "rows", len(board(cy, altars.Game{}).Rows), 2)
}

func TestASeatHandedToABotIsNeverRatedAgainstBots(t *testing.T) {
	a := newArcade(t)
	bot := a.enter("bot")
	bot.MarkBot()
	for loser := range 2 {
		ann := a.enter("ann")
		seats := table(altars.Game{}, ann, bot)
		ann.MarkBot()
		rollOnce(seats)
		check(seats[loser].Resign())
		wantRuling(t, ann, seats[0].View().Match, hall.RuledPersonAndBot)
	}
}

func TestATableThatAScriptOpenedIsThePersonsWhoPlaysIt(t *testing.T) {
	a := newArcade(t)
	script, ann := a.enter("ann"), a.enter("ann")
	script.MarkBot()
	code := host(script, altars.Game{}).View().Code
	seats := []*hall.Handle{must(a.enter("bob").Join(code)), must(ann.Join(code))}
	rollOnce(seats)
	check(seats[1].Resign())
	want(t, "rating", record(ann, "altars").Rating.Value, 1338)
}
