package clustertest

import (
	"testing"

	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestNodesPairALeagueOnceAndOutliveOneOfThem(t *testing.T) {
	c := startCluster(t)
	host := c.dial(t, 0, "host")
	code := host.CreateTournament("altars --games 4 --clock 5m")
	var entrants []*arcadetest.Stream
	for node, name := range []string{"ann", "bob", "cat", "dan"} {
		entrants = append(entrants, c.dial(t, node, name).Enter(code))
	}
	testkit.Equal(t, host.Run("tournament start "+code).Exit, 0)

	// Cat's node dies with her first match in play.
	interrupted := entrants[2].Until("state").Match
	others := arcadetest.PlayOut(entrants[0], entrants[1], entrants[3])
	c.nodes[2].Kill()
	cat := arcadetest.PlayOut(c.dial(t, 1, "cat").Enter(code))()[0]
	testkit.Want(t, "her first result", cat.Overs[0].Match, interrupted)

	final := host.Standings(code)
	testkit.Equal(t, final.Status, tournament.Over)
	for _, entry := range append(others(), cat) {
		testkit.Want(t, "matches heard of", len(entry.Overs), 12)
		testkit.Want(t, "standings", entry.Standings.Rows, final.Rows)
	}
	for _, row := range final.Rows {
		testkit.Want(t, "played and forfeited", [2]int{row.Played, row.Forfeits}, [2]int{12, 0})
	}
	testkit.Want(t, "matches stored", c.sql(t, `SELECT FROM matches WHERE tournament = $1`, code), 24)

	testkit.Want(t, "exit of delete-me", c.dial(t, 1, "bob").Run("delete-me --yes").Exit, 0)
	testkit.Want(t, "entrants with no player", c.sql(t, `SELECT FROM entrants WHERE player IS NULL`), 1)
}
