package hall_test

import (
	"slices"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/testkit"
)

func achieved(v *hall.Visit) progress.Record { return testkit.Must(v.Progress.Record()) }

func TestAWeeksStreakIsAwardedOnce(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	awarded := map[string][]int{}
	for day := 1; day <= 8; day++ {
		_, outcome := finish(ann, openDaily(ann), engine.Easy)
		testkit.Want(t, "streak", outcome.Daily.Streak, day)
		for _, badge := range outcome.Badges {
			awarded[badge.Name] = append(awarded[badge.Name], day)
		}
		a.passMidnight(time.Hour)
	}
	testkit.Equal(t, [][]int{awarded["first-daily"], awarded["week-streak"], awarded["first-win"]}, [][]int{{1}, {7}, nil})
	a.passMidnight(time.Hour)
	testkit.Want(t, "after a day off", dailyStreak(ann), daily.Streak{Best: 8})
}

func TestWinsInARow(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	var wins []string
	for range match.MaxPerPair + 2 {
		a.clock.Advance(time.Second)
		wins = append(wins, beat(ann, bob))
	}
	has := achieved(ann)
	testkit.Want(t, "matches", [2]string{has.Badges["first-win"].Match, has.Badges["on-a-roll"].Match}, [2]string{wins[0], wins[4]})
	testkit.Want(t, "streak, up to the pair's limit", has.WinStreak, match.MaxPerPair)
	finish(ann, testkit.Must(ann.Tables.Alone(yacht.Game{})), engine.Easy)
	testkit.Want(t, "streak after a game alone", achieved(ann).WinStreak, match.MaxPerPair)
	coached := solo(ann)
	testkit.Check(t, coached.Coach(), coached.Resign())
	testkit.Want(t, "streak after a coached loss", testkit.Must(ann.Progress.Report()).WinStreak, daily.Streak{Best: match.MaxPerPair})
}

func TestTheCoachAndAnIdleOpponentEarnNothing(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	coached := testkit.Must(ann.Tables.Alone(yacht.Game{}))
	testkit.MustDo(coached.Coach())
	finish(ann, coached, engine.Perfect)
	testkit.MustDo(sitDown(pig.Game{}, ann, bob)[1].Resign())
	testkit.Equal(t, []progress.Record{achieved(ann), achieved(bob)}, make([]progress.Record, 2))

	_, outcome := finish(ann, testkit.Must(ann.Tables.Alone(yacht.Game{})), engine.Perfect)
	testkit.Want(t, "flawless", slices.ContainsFunc(outcome.Badges, func(b progress.Badge) bool { return b.Name == "flawless" }), true)
}

func TestABestRunIsKeptAndLinked(t *testing.T) {
	a := newArcade(t)
	desk, laptop, guest := a.enter("desk"), a.enter("laptop"), a.enter("")
	solve := func(v *hall.Visit, puzzles int) (badges int) {
		run := testkit.Must(v.Progress.Puzzles(pig.Game{}))
		for range puzzles {
			testkit.Must(run.Answer(run.Current.Odds.Best))
			run.Next()
		}
		return len(v.Progress.EarnedBy(run))
	}
	testkit.Equal(t, []int{solve(laptop, 5), solve(laptop, 6), solve(desk, 2), solve(guest, 5)}, []int{1, 0, 0, 0})
	linkKeys(desk, laptop)
	testkit.Want(t, "best runs", [2]int{achieved(desk).Bests["puzzle_run"], achieved(guest).Bests["puzzle_run"]}, [2]int{6, 5})
	testkit.Want(t, "exported badges", len(exported(desk).Progress.Badges), 1)
}

func TestTheBacklogAwardsWhatPlayWouldHave(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	// More than one batch.
	for range 25 {
		a.clock.Advance(time.Minute)
		finish(ann, testkit.Must(ann.Tables.Solo(pig.Game{}, engine.Easy)), engine.Perfect)
	}
	want := testkit.Must(ann.Progress.Report())
	a.stop()
	a.sql(`DELETE FROM progress`)
	a.sql(`UPDATE seats SET decisions = 0, cost = 0`)
	a.sql(`INSERT INTO backlog SELECT id, 0, '', 0 FROM players`)
	a.visits = nil
	a.start()
	testkit.Eventually(t, "the backlog is read", func() bool { return a.sql(`SELECT COUNT(*) FROM backlog`) == "0" })
	got := testkit.Must(a.enter("ann").Progress.Report())
	testkit.Equal(t, got.Games, want.Games)
	testkit.Want(t, "most wins in a row", got.WinStreak.Best, want.WinStreak.Best)
	for i, badge := range want.Badges {
		testkit.Want(t, badge.Name, got.Badges[i].Earned.IsZero(), badge.Earned.IsZero())
	}
}
