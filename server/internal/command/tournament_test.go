package command_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

// tableOf gives each row as "rank name played/points/forfeits".
func tableOf(s tournament.Standings) string {
	var rows []string
	for _, r := range s.Rows {
		rows = append(rows, fmt.Sprintf("%d %s %d/%d/%d", r.Rank, r.Name, r.Played, r.Points, r.Forfeits))
	}
	return strings.Join(rows, ", ")
}

// resigns has one entrant give up their next match of Altars, which must be against the other, once both have moved.
func resigns(t *testing.T, loser, winner *arcadetest.Stream) {
	t.Helper()
	testkit.Equal(t, loser.Until("state").Match, winner.Until("state").Match)
	bothRoll(loser, winner)
	loser.Send("resign")
	loser.Until("over")
	winner.Until("over")
}

func bothRoll(one, other *arcadetest.Stream) {
	one.Send("roll")
	other.Send("roll")
	one.Until("step")
	other.Until("step")
}

// passTime steps the clock, for the director may be about to set its timer.
func (a *arcade) passTime(client *arcadetest.Client, code string, step time.Duration) (s tournament.Standings) {
	testkit.Eventually(a.t, "the tournament is over", func() bool {
		a.clock.Advance(step)
		s = client.Standings(code)
		return s.Status == tournament.Over
	})
	return s
}

func TestALeaguePlaysToItsStandings(t *testing.T) {
	a := start(t)
	host, names := a.named("host"), []string{"ann", "bob", "cat"}
	code := host.CreateTournament("altars --games 4")
	var entrants []*arcadetest.Stream
	for _, name := range names {
		entrants = append(entrants, a.named(name).Enter(code))
	}
	succeeds(t, host.Run("tournament start "+code), "Started.")
	entries := arcadetest.PlayOut(entrants...)()
	final := host.Standings(code)
	testkit.Equal(t, final.Status, tournament.Over)
	sheet := testkit.Must(csv.NewReader(strings.NewReader(succeeds(t, host.Run("tournament show --csv "+code)))).ReadAll())
	testkit.Equal(t, len(sheet), 4)

	for i, row := range final.Rows {
		entry, points, firsts := entries[slices.Index(names, row.Name)], 0, 0
		for _, over := range entry.Overs {
			firsts += 1 - *over.You
			if slices.Contains(over.Winners, *over.You) {
				points += 2 / len(over.Winners)
			}
		}
		testkit.Want(t, row.Name+"'s matches, first seats and points", []int{len(entry.Overs), firsts, points}, []int{8, 4, row.Points})
		testkit.Want(t, "standings", entry.Standings.Rows, final.Rows)
		testkit.Want(t, "CSV", strings.Join(sheet[i+1], " "), fmt.Sprintf("%d %s 8 %d %d 0 %.4f %.4f %.4f 8 0 0 0",
			row.Rank, row.Name, row.Wins, points, *row.Skill, *row.SkillLow, *row.SkillHigh))
	}
	succeeds(t, a.Guest().Run("tournament list"), code, "over, 3 in")
}

func TestAnArenaTakesPausesAndLatecomers(t *testing.T) {
	a := start(t)
	host := a.named("host")
	code := host.CreateTournament("altars --minutes 1")
	ann, bob := a.named("ann").Enter(code), a.named("bob").Enter(code)
	bob.Send("pause")
	bob.Until("paused")
	succeeds(t, host.Run("tournament start "+code))

	cat := a.named("cat").Enter(code)
	for range 3 {
		resigns(t, cat, ann)
	}
	// With a third player back, the next pairing is no repeat.
	testkit.Equal(t, cat.Until("state").Match, ann.Until("state").Match)
	bob.Send("resume")
	testkit.Eventually(t, "bob is ready", func() bool {
		return !slices.ContainsFunc(host.Standings(code).Rows, func(r tournament.Row) bool { return r.State == tournament.Paused })
	})
	bothRoll(cat, ann)
	cat.Type("resign\nquit\n")
	cat.Wait()
	ann.Until("over")
	testkit.Want(t, "standings", tableOf(host.Standings(code)), "1 ann 4/12/0, 2 bob 0/0/0, 2 cat 4/0/0")
	bob.Until("state")
}

func TestAPauseDuringAMatchBeginsAfterIt(t *testing.T) {
	for flag, paused := range map[string]string{"--json": `"type":"paused"`, "--plain": "Type resume to play on."} {
		a := start(t)
		host := a.named("host")
		code := host.CreateTournament("pig --minutes 1")
		ann, bob := a.named("ann").Enter(code), a.named("bob").Stream("tournament join "+code+" "+flag)
		bob.Expect(code)
		succeeds(t, host.Run("tournament start "+code))
		ann.Until("state")
		bob.Expect(map[string]string{"--json": `"state"`, "--plain": "Pig"}[flag])
		bob.Type("pause\nresign\ny\n")
		bob.Expect(paused)
		testkit.Equal(t, tableOf(host.Standings(code)), "1 ann 0/0/0, 1 bob 0/0/0")
	}
}

func TestAnArenaEndsOnTimeAndPausesWhoeverNeverMoved(t *testing.T) {
	a := start(t)
	host := a.named("host")
	code := host.CreateTournament("pig --minutes 1")
	ann, bob := a.named("ann").Enter(code), a.named("bob").Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	testkit.Equal(t, *ann.Decision().You, 0)
	a.clock.Advance(31 * time.Second)
	ann.Until("over")
	ann.Until("paused")
	testkit.Equal(t, tableOf(a.passTime(host, code, 10*time.Second)), "1 ann 0/0/1, 1 bob 0/0/0")
	testkit.Contains(t, bob.Until("standings").Raw, `"rank":1,"name":"bob"`)
	fails(t, a.named("cat").Run("tournament join "+code), 1, "is over")
}

func TestANoShowForfeitsAndStallsNobody(t *testing.T) {
	a := start(t)
	host := a.named("host")
	code := host.CreateTournament("altars --games 2")
	ann, bob, cat := a.named("ann").Enter(code), a.named("bob").Enter(code), a.named("cat").Enter(code)
	cat.Send("quit")
	cat.Wait()
	succeeds(t, host.Run("tournament start "+code))
	fails(t, a.named("dan").Run("tournament join "+code), 1, "takes nobody new")
	resigns(t, bob, ann)
	resigns(t, bob, ann)
	testkit.Eventually(t, "both are ready again", func() bool {
		return !slices.ContainsFunc(host.Standings(code).Rows, func(r tournament.Row) bool { return r.State == tournament.Resting })
	})
	testkit.Want(t, "games left before the wait is up", host.Standings(code).GamesLeft, 4)
	testkit.Equal(t, tableOf(a.passTime(host, code, 10*time.Second)), "1 ann 4/8/0, 2 bob 4/4/0, 3 cat 4/0/4")
}

func TestOnlyItsCreatorOrAnAdminRunsATournament(t *testing.T) {
	a := start(t)
	host, ann, root := a.named("host"), a.named("ann"), a.Player("root")
	fails(t, a.Guest().Run("tournament create pig"), 1, "key")
	code := host.CreateTournament("pig")
	for _, other := range []*arcadetest.Client{ann, a.Guest()} {
		fails(t, other.Run("tournament start "+code), 1, "Only its creator")
		fails(t, other.Run("tournament stop "+code), 1, "Only its creator")
	}
	succeeds(t, host.Run("tournament start "+code))
	fails(t, host.Run("tournament start "+code), 1, "started already")
	succeeds(t, root.Run("tournament stop "+code))
	fails(t, host.Run("tournament stop "+code), 1, "is over")
	succeeds(t, root.Run("admin audit"), "tournament-stop", code)

	for range 5 {
		code = host.CreateTournament("pig --format league")
	}
	fails(t, host.Run("tournament start "+code), 1, "two entrants")
	fails(t, host.Run("tournament create pig"), 1, "You have 5")
	ann.CreateTournament("pig")
	fails(t, ann.Run("link --yes "+linkCodeOf(host)), 1, "more than 5 tournaments")
}

func linkCodeOf(client *arcadetest.Client) string {
	var link struct{ Code string }
	client.JSON("link --json", &link)
	return link.Code
}

func TestAPrivateTournamentShowsOnlyToThoseWithItsCode(t *testing.T) {
	a := start(t)
	host, stranger := a.named("host"), a.named("eve")
	code := host.CreateTournament("pig --games 1 --private")
	ann, bob := a.named("ann").Enter(code), a.named("bob").Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	played := ann.Until("state").Match
	table := stranger.Standings(code).TopTable
	hidden := func(commands ...string) {
		for _, command := range commands {
			if out := succeeds(t, stranger.Run(command+" --json")); strings.Contains(out, code) || strings.Contains(out, table) {
				t.Errorf("%s gives a code away: %s", command, out)
			}
		}
	}
	hidden("tournament list", "tables", "player ann")
	bob.Send("resign")
	ann.Until("standings")
	hidden("tournament list", "player ann", "record "+played)
}

// restartable returns what starts an arcade on one folder and one clock, each time with other dice.
func restartable(t *testing.T) func(seed byte) *arcade {
	dir, clock := t.TempDir(), clockwork.NewFakeClock()
	return func(seed byte) *arcade {
		return &arcade{t: t, clock: clock, Arcade: arcadetest.Start(t, arcadetest.Options{Dir: dir, Hall: func(c *hall.Config) {
			c.SteadyClock, c.Clock, c.Random = true, clock, rand.NewChaCha8([32]byte{seed})
		}})}
	}
}

func TestALeagueCarriesOnAfterARestart(t *testing.T) {
	boot := restartable(t)
	a := boot(1)
	host := a.named("host")
	code := host.CreateTournament("altars --games 3")
	ann, bob := a.named("ann").Enter(code), a.named("bob").Enter(code)
	succeeds(t, host.Run("tournament start "+code))
	resigns(t, bob, ann)
	interrupted := ann.Until("state").Match
	a.Stop()

	a = boot(2)
	testkit.Want(t, "standings", tableOf(a.Guest().Standings(code)), "1 ann 1/2/0, 2 bob 1/0/0")
	for _, entry := range arcadetest.PlayOut(a.Player("ann").Enter(code), a.Player("bob").Enter(code))() {
		testkit.Equal(t, len(entry.Overs), 2)
		testkit.Want(t, "the first match", entry.Overs[0].Match, interrupted)
		testkit.Want(t, "played", entry.Standings.Rows[0].Played, 3)
	}
	testkit.Want(t, "history", len(historyOf(a.Player("ann")).Matches), 3)
}

func TestTournamentsFollowALinkAndOutlastADeletion(t *testing.T) {
	a := start(t)
	ann, bob, desk := a.named("ann"), a.named("bob"), a.named("desk")
	code, later := ann.CreateTournament("pig --games 2"), ann.CreateTournament("pig")
	annPlays, bobPlays := ann.Enter(code), bob.Enter(code)
	bob.Enter(later)
	fails(t, ann.Run("link --yes "+linkCodeOf(bob)), 1, "Both keys are in tournament "+code)

	watcher := a.Guest().Stream("tournament watch --json " + code)
	watcher.Expect(`"name":"ann"`)
	succeeds(t, ann.Run("link --yes "+linkCodeOf(desk)))
	watcher.Expect(`"name":"desk"`)
	annPlays.Close()
	annPlays = desk.Enter(code)
	succeeds(t, desk.Run("tournament start "+code))
	testkit.Equal(t, annPlays.Until("state").Match, bobPlays.Until("state").Match)

	succeeds(t, bob.Run("delete-me --yes"))
	annPlays.Until("over")
	testkit.Want(t, "entrants of one that has not started", desk.Standings(later).Entrants, 0)
	testkit.Equal(t, tableOf(a.passTime(desk, code, 10*time.Second)), "1 desk 2/4/0, 2 (deleted) 2/0/1")

	var data struct {
		Tournaments []struct {
			Code   string
			Points int
		}
		Created []string `json:"tournaments_created"`
	}
	desk.JSON("export --json", &data)
	testkit.Equal(t, len(data.Tournaments), 1)
	testkit.Want(t, "exported entry", fmt.Sprint(data.Tournaments[0].Code, " ", data.Tournaments[0].Points), code+" 4")
	testkit.Want(t, "exported creations", slices.Sorted(slices.Values(data.Created)), slices.Sorted(slices.Values([]string{code, later})))
}
