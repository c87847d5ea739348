package clustertest

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestAKilledNodesPlayersFindTheirSeats(t *testing.T) {
	c := startCluster(t)
	testkit.Equal(t, c.dial(t, 0, "kill-host").Run("name Marooned").Exit, 0)
	tb := c.newTable(t, 0, "kill")
	tb.move(t)
	admin := c.dial(t, 2, "admin")
	online := func() bool { return strings.Contains(admin.Run("admin online").Stdout, "Marooned") }
	testkit.Eventually(t, "the host is seen from another node", online)
	watcher := admin.Terminal("watch " + tb.code)
	watcher.WaitUntil("both players present", func(screen string) bool {
		return strings.Contains(screen, "Marooned") && !strings.Contains(screen, "away")
	})

	c.nodes[0].Kill()
	watcher.WaitFor("away")
	testkit.Equal(t, online(), false)

	before := tb.asked
	c.resume(t, 1, tb)
	testkit.Equal(t, fmt.Sprint(tb.asked.Scores, tb.asked.TurnTotal, *tb.asked.You), fmt.Sprint(before.Scores, before.TurnTotal, *before.You))
	watcher.WaitUntil("the host's return", func(screen string) bool { return !strings.Contains(screen, "away") })
	tb.move(t)
}

func TestPlayResumesAfterTheDatabaseRestarts(t *testing.T) {
	c := startCluster(t)
	tb := c.newTable(t, 0, "restart")
	for round, stop := range []func(){c.database.Stop, c.database.Kill} {
		c.awaitReadyz(http.StatusOK)
		stop()
		c.awaitReadyz(http.StatusServiceUnavailable)
		status, _ := c.nodes[0].Get("/healthz")
		testkit.Equal(t, status, http.StatusOK)
		mover := tb.streams[tb.turn]
		mover.Send("roll")
		refusal := mover.Until("error")
		testkit.Equal(t, refusal.Code, "unavailable")
		testkit.Contains(t, refusal.Message, "Wait")
		mover.Decision()

		c.database.Restart()
		c.awaitReadyz(http.StatusOK)
		tb.move(t)
		testkit.Equal(t, len(readRecord(tb.clients[0], tb.match).Steps), round+1)
	}
}

// The shortest clock is too long to wait for, so the test moves the deadlines
// into the past and wakes every node at once.
func TestEachDeadlineFiresOnce(t *testing.T) {
	c := startCluster(t)
	var tables []*table
	for i := range 9 {
		tables = append(tables, c.newTable(t, i, fmt.Sprint("slow", i)))
	}
	reader := c.dial(t, 2, "reader")
	for round := 1; round <= 3; round++ {
		c.sql(t, `UPDATE matches SET version = version + 1, deadline = 1; SELECT pg_notify(id, 'clocks') FROM nodes`)
		testkit.Eventually(t, "every clock has started again", func() bool { return c.sql(t, `SELECT FROM matches WHERE deadline < created`) == 0 })
		for _, tb := range tables {
			steps := readRecord(reader, tb.match).Steps
			testkit.Equal(t, len(steps), round)
			testkit.Equal(t, steps[round-1].Timeout, true)
		}
		// Node 2 is left to fire the last round alone.
		c.nodes[round%2].Kill()
	}
}

func stepText(seat int, action string, faces []int) string { return fmt.Sprint(seat, action, faces) }

// witness is a table, and the steps that its players have been shown.
type witness struct {
	*table
	shown []string
	moved [2]bool
}

// gather notes the steps that either player was shown before their command ended.
func (w *witness) gather() {
	var longest []string
	for i, stream := range w.streams {
		// Its node may be dead.
		_, _ = io.WriteString(stream.Input(), "quit\n")
		stream.Wait()
		var steps []string
		for event, ok := stream.TryNext(); ok; event, ok = stream.TryNext() {
			if event.Type == "step" {
				steps = append(steps, stepText(event.Seat, event.Action, event.Faces))
			}
		}
		if len(steps) > len(longest) {
			longest = steps
		}
		w.clients[i].Drop()
	}
	w.shown = append(w.shown, longest...)
}

// compare demands every step that was shown, and allows the one in flight. It says whether the match is over.
func (w *witness) compare(t *testing.T, reader *arcadetest.Client, mostSteps int) bool {
	t.Helper()
	record := readRecord(reader, w.match)
	var stored []string
	for _, step := range record.Steps {
		stored = append(stored, stepText(step.Seat, string(step.Action), step.Faces))
	}
	if len(stored) < len(w.shown) || len(stored) > mostSteps || !slices.Equal(stored[:len(w.shown)], w.shown) {
		t.Fatalf("after %d moves were sent, the players had seen\n%q\nbut the record holds\n%q", mostSteps, w.shown, stored)
	}
	w.shown = stored
	return record.Seed != ""
}

// Each round plays a little at every table, sends one more move to each, and
// kills a node or the database while those are in flight. Some of them resign,
// so that settlements are cut short too.
func TestCrashesLoseNoMoveAndSettleEachMatchOnce(t *testing.T) {
	c := startCluster(t)
	const rounds = 8
	var all, playing []*witness
	for round := range rounds {
		for len(playing) < 6 {
			w := &witness{table: c.newTable(t, len(all), fmt.Sprint("crash", len(all)))}
			all, playing = append(all, w), append(playing, w)
		}
		sent := make([]int, len(playing))
		for i, w := range playing {
			// Too few moves in all to end a match by accident, but it counts only once both have moved.
			for n := 0; n < 2 || w.moved != [2]bool{true, true}; n++ {
				step := w.move(t)
				w.moved[step.Seat] = true
				w.shown = append(w.shown, stepText(step.Seat, step.Action, step.Faces))
			}
			sent[i] = len(w.shown) + 1
		}
		for i, w := range playing {
			move := arcadetest.Sensible(w.asked)
			if i%3 == 0 {
				move = string(engine.Resign)
			}
			w.streams[w.turn].Send(move)
		}
		if round%2 == 0 {
			c.nodes[round%3].Kill()
			c.start(round % 3)
		} else {
			c.database.Kill()
			c.database.Restart()
		}
		c.awaitReadyz(http.StatusOK)
		reader := c.dial(t, round, "reader")
		var unfinished []*witness
		for i, w := range playing {
			w.gather()
			if !w.compare(t, reader, sent[i]) {
				c.resume(t, round+i, w.table)
				unfinished = append(unfinished, w)
			}
		}
		playing = unfinished
	}
	for _, w := range playing {
		for w.asked.Type != "over" {
			w.move(t)
		}
	}
	for i, w := range all {
		for _, player := range w.players {
			client := c.dial(t, i, player)
			testkit.Equal(t, played(client, "pig"), 1)
			client.Drop()
		}
	}
	testkit.Equal(t, c.sql(t, `SELECT FROM tallies WHERE scope = 'vs/people' AND played = 1 AND wins = 1`), len(all))
	testkit.Equal(t, c.sql(t, `SELECT FROM pairs WHERE games = 1`), len(all))
}
