package clustertest

import (
	"fmt"
	"testing"
	"time"

	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestNodesShareTheDaysDiceAndGiveOneTry(t *testing.T) {
	// It is about noon there, so the day outlasts the test.
	c := startCluster(t, "--timezone", fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12))
	lastLegal := func(state arcadetest.Event) string { return state.Legal[len(state.Legal)-1] }
	var clients []*arcadetest.Client
	for node := range c.nodes {
		clients = append(clients, c.dial(t, node, "ann"))
	}
	var streams []*arcadetest.Stream
	for _, client := range clients {
		streams = append(streams, client.Stream("daily --json"))
	}
	first := streams[0].Decision()
	for _, stream := range streams[1:] {
		state := stream.Decision()
		testkit.Want(t, "match and commitment", state.Match+state.Commitment, first.Match+first.Commitment)
		stream.Close()
	}
	streams[0].Send(lastLegal(first))
	over := streams[0].Play(lastLegal)
	testkit.Want(t, "another try", clients[1].Stream("daily --json").Decision().Match, over.Match)

	bob := c.dial(t, 2, "bob")
	testkit.Contains(t, bob.Run("record "+over.Match).Stderr, "today's dice")
	testkit.Equal(t, bob.Stream("daily --json").Play(lastLegal).Scores, over.Scores)
	var board daily.Board
	clients[1].JSON("scores daily --bots --json", &board)
	testkit.Want(t, "board", [3]any{board.Players, board.Commitment, board.Seed}, [3]any{2, first.Commitment, ""})
	testkit.Contains(t, bob.Run("progress").Stdout, "Earned on")

	testkit.Want(t, "exit of delete-me", bob.Run("delete-me --yes").Exit, 0)
	testkit.Eventually(t, "only ann's rows are left", func() bool {
		return c.sql(t, `SELECT 1 FROM tries UNION ALL SELECT 1 FROM progress`) == 2
	})
}
