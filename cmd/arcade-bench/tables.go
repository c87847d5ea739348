//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/table"
)

// query runs a command with --json and decodes the first line of its answer.
func query[T any](client *gossh.Client, command string) (answer T, err error) {
	session, err := client.NewSession()
	if err != nil {
		return answer, err
	}
	output, err := session.Output(command + " --json")
	if err == nil {
		err = json.NewDecoder(bytes.NewReader(output)).Decode(&answer)
	}
	return answer, err
}

var errWonEarly = errors.New("a player won before the load was over")

// watchedTable is the table of the spectators load. Its two players at Pig never hold,
// so the match lasts unless one of them reaches the goal in a single turn.
type watchedTable struct {
	match.Summary
	// queries is a connection for commands, beside those of the players' screens.
	queries *gossh.Client
	players []*terminal
	names   [2]string
}

func (t *watchedTable) open(address string, firstPlayer int) (err error) {
	command := "host pig"
	for i := range t.names {
		if t.queries, err = dial(address, firstPlayer+i); err != nil {
			return err
		}
		me, err := query[ranking.Profile](t.queries, "me")
		if err != nil {
			return err
		}
		player, err := openTerminal(address, firstPlayer+i, usual(), command)
		if err != nil {
			return err
		}
		t.players = append(t.players, player)
		t.names[i] = me.Name
		if t.Code != "" {
			break
		}
		lobby, err := query[table.Lobby](t.queries, "tables")
		if err != nil || len(lobby.Open) != 1 {
			return errors.Join(errors.New("the table is not in the lobby"), err)
		}
		t.Summary = lobby.Open[0]
		command = "join " + lobby.Open[0].Code
	}
	return nil
}

// mover finds whose turn it is, outside the time that is measured.
func (t *watchedTable) mover() (*terminal, error) {
	log, err := query[record.Record](t.queries, "record "+t.Match)
	if err != nil {
		return nil, err
	}
	if log.Winners != nil {
		return nil, errWonEarly
	}
	seat := 0
	if len(log.Steps) > 0 {
		last := log.Steps[len(log.Steps)-1]
		seat = last.Seat
		if last.Action == engine.Hold || last.Faces[0] == 1 {
			seat = 1 - seat
		}
	}
	if log.Seats[seat].Name == t.names[0] {
		return t.players[0], nil
	}
	return t.players[1], nil
}

func (t *watchedTable) play(length time.Duration) (*timings, error) {
	var keys timings
	random := rand.New(rand.NewPCG(1, 1))
	_, err := repeat(1, length, func(int, int) error {
		player, err := t.mover()
		if err != nil {
			return err
		}
		time.Sleep(thinkTime(random))
		took, answered := player.press(rollKey)
		keys.add(rollKey, took, answered)
		return nil
	})
	return &keys, err
}

// spectators times the players of one table, alone and then watched.
func (b *bench) spectators() (err error) {
	const attempts = 5
	for range attempts {
		err = b.watchTable(min(2*b.length, time.Minute))
		if !errors.Is(err, errWonEarly) {
			break
		}
	}
	return err
}

func (b *bench) watchTable(length time.Duration) error {
	return b.each(serverSpec{Players: b.sessions + 2}, []string{arcade}, func(c *child) error {
		var t watchedTable
		defer func() { closeAll(t.players) }()
		if err := t.open(c.address, b.sessions); err != nil {
			return err
		}
		alone, err := t.play(length)
		if err != nil {
			return err
		}
		watchers, err := openTerminals(c.address, b.sessions, usual(), func(int) string { return "watch " + t.Code })
		defer closeAll(watchers)
		if err != nil {
			return err
		}
		var watched *timings
		before, after, err := b.during(c, "spectators", func() (err error) {
			watched, err = t.play(length)
			return err
		})
		if err != nil {
			return err
		}
		fewest := watchers[0].reads.Load()
		for _, watcher := range watchers {
			fewest = min(fewest, watcher.reads.Load())
		}
		b.report("spectators", c.kind, "watching 0  %v", alone)
		b.report("spectators", c.kind, "watching %d  %v  fewest frames for a spectator %d  CPU/move %v", b.sessions, watched, fewest,
			after.cpuEach(before, watched.moves).Round(time.Millisecond))
		return nil
	})
}

// bots counts the durable moves that programs playing flat out get through.
func (b *bench) bots() error {
	count := min(b.sessions, 64)
	return b.each(serverSpec{Players: count}, []string{arcade}, func(c *child) error {
		var matches int
		clients := make([]*gossh.Client, count)
		start := time.Now()
		before, after, err := b.during(c, "bots", func() (err error) {
			matches, err = repeat(count, b.length, func(bot, _ int) (err error) {
				if clients[bot] == nil {
					if clients[bot], err = dial(c.address, bot); err != nil {
						return err
					}
				}
				return playAsBot(clients[bot])
			})
			return err
		})
		seconds := time.Since(start).Seconds()
		b.report("bots", c.kind, "bots %d  moves/s %.0f  matches/s %.0f",
			count, float64(after.Moves-before.Moves)/seconds, float64(matches)/seconds)
		return err
	})
}

// playAsBot plays one match of Pig, holding at 20.
func playAsBot(client *gossh.Client) error {
	session, err := client.NewSession()
	if err != nil {
		return err
	}
	moves, err := session.StdinPipe()
	if err != nil {
		return err
	}
	output, err := session.StdoutPipe()
	if err != nil {
		return err
	}
	if err := session.Start("pig --json"); err != nil {
		return err
	}
	events := json.NewDecoder(output)
	for {
		var event struct {
			Type, Message string
			TurnTotal     int `json:"turn_total"`
			Legal         []engine.Action
		}
		err := events.Decode(&event)
		switch {
		case err != nil:
			return err
		case event.Type == "over":
			return session.Wait()
		case event.Type == "error":
			return errors.New(event.Message)
		case len(event.Legal) == 0:
			continue
		}
		move := engine.Roll
		if event.TurnTotal >= 20 {
			move = engine.Hold
		}
		if _, err := fmt.Fprintln(moves, move); err != nil {
			return err
		}
	}
}
