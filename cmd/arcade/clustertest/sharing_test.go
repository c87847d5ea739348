package clustertest

import (
	"strings"
	"testing"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestNodesShareOneArcade(t *testing.T) {
	c := startCluster(t)
	t.Run("a table and its spectator", c.testTable)
	t.Run("simultaneous choices", c.testSimultaneous)
	t.Run("one seat for two", c.testLastSeat)
	t.Run("the lobby", c.testLobby)
	t.Run("quick pairing", c.testQuick)
	t.Run("a link code", c.testLink)
	t.Run("an admin's orders", c.testOrders)
	t.Run("a lost listener", c.testLostListener)
}

func (c *cluster) testTable(t *testing.T) {
	tb := c.newTable(t, 0, "table")
	watcher := c.dial(t, 2, "watcher").Stream("watch " + tb.code + " --json")
	testkit.Equal(t, watcher.Until("state").You, nil)
	for tb.asked.Type != "over" {
		testkit.Equal(t, tb.move(t).Raw, watcher.Until("step").Raw)
	}
	testkit.Equal(t, watcher.Until("over").Winners[0], tb.asked.Winners[0])
	testkit.Equal(t, watcher.Wait().Exit, 0)
}

func (c *cluster) testSimultaneous(t *testing.T) {
	host := c.dial(t, 0, "altars-0").Stream("host altars --seats 3 --json")
	code := host.Until("table").Code
	streams := []*arcadetest.Stream{
		host,
		c.dial(t, 1, "altars-1").Stream("join " + code + " --json"),
		c.dial(t, 2, "altars-2").Stream("join " + code + " --json"),
	}
	for _, move := range []string{"roll", "stand"} {
		for _, stream := range streams {
			testkit.Equal(t, stream.Decision().Type, "state")
		}
		for _, stream := range streams {
			stream.Send(move)
		}
	}
	for _, stream := range streams {
		over := stream.Decision()
		testkit.Equal(t, over.Type, "over")
		testkit.Equal(t, len(readRecord(c.dial(t, 0, "altars-0"), over.Match).Steps), 6)
	}
}

func (c *cluster) testLastSeat(t *testing.T) {
	code := c.dial(t, 0, "seat-host").Stream("host pig --json").Until("table").Code
	one, two := c.dial(t, 1, "seat-1"), c.dial(t, 2, "seat-2")
	answers := map[string]int{}
	for _, stream := range []*arcadetest.Stream{one.Stream("join " + code + " --json"), two.Stream("join " + code + " --json")} {
		event := stream.Next()
		if event.Type == "error" {
			answers[event.Code]++
		}
	}
	testkit.Equal(t, len(answers), 1)
	testkit.Equal(t, answers["table_full"], 1)
}

func (c *cluster) testLobby(t *testing.T) {
	lobby := c.dial(t, 0, "onlooker").Terminal("")
	lobby.WaitFor("Play people")
	// Past the games, the daily and the puzzles.
	lobby.Type(strings.Repeat("j", len(games.All())+2) + "\r")
	lobby.WaitFor("Quick")
	host := c.dial(t, 1, "lobby-host")
	testkit.Equal(t, host.Run("name Hester").Exit, 0)
	code := host.Stream("host altars --seats 5 --json").Until("table").Code
	lobby.WaitFor("Hester")
	testkit.Contains(t, c.dial(t, 2, "onlooker").Run("tables").Stdout, code)
}

func (c *cluster) testQuick(t *testing.T) {
	one, two := c.dial(t, 1, "quick-1"), c.dial(t, 2, "quick-2")
	first, second := one.Stream("quick altars --json"), two.Stream("quick altars --json")
	testkit.Equal(t, first.Decision().Match, second.Decision().Match)
}

func (c *cluster) testLink(t *testing.T) {
	desk, phone := c.dial(t, 0, "desk"), c.dial(t, 1, "phone")
	testkit.Equal(t, desk.Run("name Linnea").Exit, 0)
	phone.Stream("altars --json").Play(arcadetest.Sensible)
	menu := c.dial(t, 2, "phone").Terminal("")
	menu.WaitFor("Pig")
	var link struct{ Code string }
	desk.JSON("link --json", &link)
	testkit.Equal(t, phone.Run("link "+link.Code+" --yes").Exit, 0)
	menu.WaitFor("Linnea")
	testkit.Equal(t, played(desk, "altars"), 1)
	testkit.Equal(t, c.dial(t, 2, "tablet").Run("link "+link.Code+" --yes").Exit, 1)
}

func played(client *arcadetest.Client, game string) int {
	var me struct {
		Games map[string]struct{ Played int }
	}
	client.JSON("me --json", &me)
	return me.Games[game].Played
}

func (c *cluster) testOrders(t *testing.T) {
	admin := c.dial(t, 0, "admin")
	order := func(command string) {
		t.Helper()
		if result := admin.Run("admin " + command); result.Exit != 0 {
			t.Fatalf("%s: %+v", command, result)
		}
	}
	visit := func(node int) *arcadetest.Stream {
		stream := c.dial(t, node, "rowdy").Stream("pig --json")
		stream.Decision()
		return stream
	}
	farewell := func(stream *arcadetest.Stream) string {
		result := stream.Wait()
		return result.Stdout + result.Stderr
	}
	testkit.Equal(t, c.dial(t, 1, "rowdy").Run("name Rowdy").Exit, 0)
	streams := []*arcadetest.Stream{visit(1), visit(2)}
	order("announce closing-soon")
	for _, stream := range streams {
		stream.Expect("closing-soon")
	}
	order("kick Rowdy")
	for _, stream := range streams {
		testkit.Contains(t, farewell(stream), "An admin has disconnected you")
	}
	streams = []*arcadetest.Stream{visit(1), visit(2)}
	order("ban Rowdy --reason shouting")
	for _, stream := range streams {
		testkit.Contains(t, farewell(stream), "shouting")
	}
	testkit.Contains(t, c.dial(t, 2, "rowdy").Run("me").Stderr, "banned")
	order("unban Rowdy")
	testkit.Eventually(t, "the ban is lifted", func() bool { return strings.Contains(c.dial(t, 2, "rowdy").Run("me").Stdout, "Rowdy") })
}

// A change made with no notice at all stands for one sent while nobody listened.
func (c *cluster) testLostListener(t *testing.T) {
	tb := c.newTable(t, 0, "deaf")
	watcher := c.dial(t, 2, "watcher").Stream("watch " + tb.code + " --json")
	watcher.Until("state")
	testkit.Eventually(t, "three nodes follow the match", func() bool { return c.sql(t, `SELECT FROM interests WHERE topic = 'match/' || $1`, tb.match) == 3 })
	testkit.Equal(t, c.sql(t, `UPDATE matches SET version = version + 1, log = E'0cut unheard\n' WHERE id = $1`, tb.match), 1)
	testkit.Equal(t, c.sql(t, `SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND objid = x'64650003'::int::oid`), 3)
	for _, stream := range []*arcadetest.Stream{tb.streams[0], tb.streams[1], watcher} {
		testkit.Contains(t, stream.Until("step").Raw, `"action":"cut`)
	}
	tb.streams[tb.turn].Send("roll")
	testkit.Equal(t, watcher.Until("step").Action, "roll")
}
