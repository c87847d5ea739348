package command_test

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/server"
)

func rowOf(s tournament.Standings, name string) tournament.Row {
	return s.Rows[slices.IndexFunc(s.Rows, func(r tournament.Row) bool { return r.Name == name })]
}

// restartedInMidLeague has just come back, with ann and bob's first of three games in play and neither connected.
func restartedInMidLeague(t *testing.T) (a *arcade, code string) {
	t.Helper()
	boot := restartable(t)
	a = boot(1)
	host := a.named("host")
	code = host.CreateTournament("altars --games 3")
	ann := a.named("ann").Enter(code)
	a.named("bob").Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	ann.Until("state")
	a.Stop()
	return boot(2), code
}

func TestAfterAnOutageNobodyForfeitsForTenMinutes(t *testing.T) {
	a, code := restartedInMidLeague(t)
	restarted := a.clock.Now()
	entry := arcadetest.PlayOut(a.Player("ann").Enter(code))
	host := a.Player("host")
	until := restarted.Add(10 * time.Minute).UTC()
	testkit.Want(t, "waits_until", host.Standings(code).WaitsUntil.Equal(until.Truncate(time.Millisecond)), true)
	succeeds(t, host.Run("tournament show "+code), "waits for bob to come back, until "+until.Format("15:04 UTC"))
	host.Stream("tournament watch " + code).Expect("waits for bob")
	host.Terminal("tournament watch " + code).WaitFor("After an outage")
	testkit.Eventually(t, "a first result", func() bool {
		a.clock.Advance(10 * time.Second)
		return host.Standings(code).GamesLeft < 3
	})
	if waited := a.clock.Since(restarted); waited < 10*time.Minute {
		t.Errorf("a game was decided after %v", waited)
	}
	final := a.passTime(host, code, 10*time.Second)
	entry()
	testkit.Want(t, "games that ann is judged on", rowOf(final, "ann").Judged, 0)
}

func TestTheWaitAfterAnOutageEndsOnceAllAreBack(t *testing.T) {
	a, code := restartedInMidLeague(t)
	ann, bob := a.Player("ann").Enter(code), a.Player("bob").Enter(code)
	resigns(t, bob, ann)
	ann.Until("state")
	a.clock.Advance(match.DefaultClock)
	testkit.Contains(t, ann.Until("step").Raw, `"timeout":true`)
}

func TestAnEntrantWithNoSeatToSpareForfeits(t *testing.T) {
	a := start(t)
	host, bob := a.named("host"), a.named("bob")
	code := host.CreateTournament("altars --games 2")
	a.named("ann").Enter(code)
	for range match.MaxTables {
		succeeds(t, bob.Run("host pig --clock 1d"))
	}
	stalling := bob.Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	stalling.Until("paused")
	testkit.Eventually(t, "the league is over", func() bool {
		// Once it is over, nobody reads this.
		_, _ = io.WriteString(stalling.Input(), "resume\n")
		a.clock.Advance(20 * time.Second)
		return host.Standings(code).Status == tournament.Over
	})
	testkit.Equal(t, tableOf(host.Standings(code)), "1 ann 2/4/0, 2 bob 2/0/2")
}

func TestWhoeverIsShutOutBeforeTheStartGivesUpTheirPlace(t *testing.T) {
	var dropped atomic.Bool
	a := &arcade{t: t, Arcade: arcadetest.Start(t, arcadetest.Options{Server: func(c *server.Config) {
		c.Access = func(key string) (allowed, admin bool) {
			return !dropped.Load() || key != arcadetest.Fingerprint("dropped"), key == arcadetest.Fingerprint("root")
		}
	}})}
	host := a.named("host")
	code := host.CreateTournament("pig --games 2")
	entrants := map[string]*arcadetest.Stream{}
	for _, name := range []string{"ann", "banned", "dropped", "removed"} {
		entrants[name] = a.named(name).Enter(code)
	}
	succeeds(t, a.Player("root").Run("admin ban banned"))
	dropped.Store(true)
	a.Server.Recheck()
	fails(t, a.Player("ann").Run("tournament remove "+code+" removed"), 1, "Only its creator")
	fails(t, host.Run("tournament remove "+code+" no such name"), 1, "Nobody of that name")
	fails(t, host.Run("tournament remove "+code+" host"), 1, "Nobody of that name")
	succeeds(t, host.Run("tournament remove "+code+" removed"))
	testkit.Contains(t, entrants["removed"].Until("error").Message, "no longer in that tournament")
	testkit.Equal(t, tableOf(host.Standings(code)), "1 ann 0/0/0")
}

func TestWhoeverIsRemovedAfterTheStartForfeitsTheRest(t *testing.T) {
	a := start(t)
	host, bob := a.named("host"), a.named("bob")
	code := host.CreateTournament("altars --games 3")
	annPlays, bobPlays := a.named("ann").Enter(code), bob.Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	bobPlays.Until("state")
	succeeds(t, host.Run("tournament remove "+code+" bob"))
	bobPlays.Send("resign")
	annPlays.Until("over")
	fails(t, bob.Run("tournament join "+code), 1, "no longer in that tournament")
	final := a.passTime(host, code, 10*time.Second)
	testkit.Equal(t, tableOf(final), "1 ann 3/6/0, 2 bob 3/0/2")
	testkit.Want(t, "ann's wins by forfeit, and bob's resignations", [2]int{final.Rows[0].WonByForfeit, final.Rows[1].Resigned}, [2]int{3, 1})
	testkit.Want(t, "ann's skill", final.Rows[0].Skill, nil)
	late := bob.Run("tournament join --json " + code)
	testkit.Contains(t, late.Stdout, "no longer in that tournament")
	testkit.Want(t, "told that they are in", strings.Contains(late.Stdout, `"joined"`), false)
	succeeds(t, host.Run("tournament show "+code), "ann won 3 by forfeit.", "bob forfeited 2 and resigned 1.")
}

func TestResigningBeforeAMoveEarnsNobodyArenaPoints(t *testing.T) {
	a := start(t)
	host := a.named("host")
	code := host.CreateTournament("altars --minutes 1")
	ann, bob := a.named("ann").Enter(code), a.named("bob").Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	for range 3 {
		bob.Until("state")
		bob.Send("resign")
		bob.Until("over")
		ann.Until("over")
	}
	testkit.Equal(t, tableOf(host.Standings(code)), "1 ann 0/0/0, 1 bob 0/0/0")
}

func TestEveryFormOfTheStandingsSaysWhoPlayedByHand(t *testing.T) {
	a := start(t)
	host := a.named("host")
	code := host.CreateTournament("altars --games 1")
	ann := arcadetest.PlayOut(a.named("ann").Enter(code))
	bob := a.named("bob").Stream("tournament join --plain " + code)
	bob.Expect(code)
	succeeds(t, host.Run("tournament start "+code))
	bob.Expect("Altars")
	bob.Send("stand")
	final := ann()[0].Standings
	testkit.Want(t, "in JSON", [2]bool{rowOf(final, "ann").ByHand, rowOf(final, "bob").ByHand}, [2]bool{false, true})
	succeeds(t, host.Run("tournament show "+code), "bob (by hand)")
	sheet := testkit.Must(csv.NewReader(strings.NewReader(succeeds(t, host.Run("tournament show --csv "+code)))).ReadAll())
	last := len(sheet[0]) - 1
	testkit.Want(t, "in CSV", []string{sheet[0][last], sheet[2][1], sheet[2][last]}, []string{"by_hand", "bob", "1"})
	host.Terminal("tournament watch " + code).WaitFor("bob (by hand)")
}

func TestAnArenaRespectsBlocksAndItsStandingsTheHidden(t *testing.T) {
	a := start(t)
	host, ann, bob := a.named("host"), a.named("ann"), a.named("bob")
	succeeds(t, ann.Run("block bob"))
	code := host.CreateTournament("altars --minutes 1")
	annPlays, bobPlays := ann.Enter(code), bob.Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	annPlays.Send("pause")
	annPlays.Until("paused")
	resigns(t, bobPlays, a.named("cat").Enter(code))

	succeeds(t, a.Player("root").Run("admin hide cat"))
	testkit.Equal(t, tableOf(ann.Standings(code)), "1 ann 0/0/0, 1 bob 1/0/0")
	succeeds(t, ann.Run("tournament show "+code), "1 hidden entrant")
	succeeds(t, host.Run("tournament show --csv "+code), ",cat,")
	succeeds(t, a.Player("root").Run("tournament show --csv "+code), ",cat,")
}

func TestTournamentsOutliveAClockThatWasAYearAhead(t *testing.T) {
	const year = 365 * 24 * time.Hour
	clock := clockwork.NewFakeClock()
	a := &arcade{t: t, clock: clock, Arcade: arcadetest.Start(t, arcadetest.Options{Hall: func(c *hall.Config) { c.Clock = clock }})}
	host := a.named("host")
	league, arena := host.CreateTournament("altars --games 2"), host.CreateTournament("altars --minutes 5")
	ann, bob := a.named("ann").Enter(league), a.named("bob").Enter(league)
	succeeds(t, host.Run("tournament start "+league))
	resigns(t, bob, ann)

	endOf := func(code string) time.Time {
		return time.Time(testkit.Must(db.Value[db.Time](a.DB, `SELECT ends FROM tournaments WHERE code = $1`, code)))
	}
	for _, jump := range []time.Duration{year, -year} {
		clock.Advance(jump)
		// A real timer takes no notice of the system's clock, but the fake one must be woken.
		host.CreateTournament("pig")
		testkit.Eventually(t, "both have their time", func() bool {
			waits := clock.Until(endOf(arena))
			runs := clock.Until(endOf(league))
			return waits > 0 && waits < year/2 && runs > 0 && runs < year/2
		})
	}
	testkit.Equal(t, host.Standings(arena).Status, tournament.Waiting)
	resigns(t, bob, ann)
	testkit.Equal(t, tableOf(host.Standings(league)), "1 ann 2/4/0, 2 bob 2/0/0")
}
