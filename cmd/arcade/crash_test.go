package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

// Set ARCADE_CRASH_KILLS=100 for the long form.
func TestKill9LosesNoMoveAndCountsNoResultTwice(t *testing.T) {
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("ARCADE_CRASH_KILLS"), "5"))
	if err != nil || kills < 1 {
		t.Fatal("ARCADE_CRASH_KILLS must be a number above 0")
	}
	// Altars is short, so many kills land near the commit that ends a match.
	players := make([]*witness, 8)
	for i := range players {
		players[i] = &witness{label: fmt.Sprint("player", i), game: []string{"pig", "altars"}[i%2]}
	}
	data, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var shown, interrupted atomic.Int64
	for round := 0; ; round++ {
		server := arcade.Serve(t, "--data", data)
		for _, player := range players {
			client := connect(t, server, player.label)
			if round > 0 {
				player.audit(t, client)
			}
			player.sit(client)
		}
		if interrupted.Load() == int64(kills) {
			break
		}
		fatalStep := shown.Load() + 1 + random.Int64N(80)
		var playing sync.WaitGroup
		var cutOff sync.Once
		for _, player := range players {
			playing.Go(func() {
				last := player.play(func() {
					if shown.Add(1) == fatalStep {
						server.Kill()
					}
				})
				switch last.Type {
				case "":
					cutOff.Do(func() { interrupted.Add(1) }) // only a kill in mid-play counts
				case "error":
					t.Errorf("%s: %s", player.label, last.Raw)
				}
			})
		}
		playing.Wait()
		server.Kill()
		if t.Failed() {
			return
		}
	}
	results := 0
	for _, player := range players {
		results += player.played
	}
	t.Logf("%d kills in mid-play, %d steps shown, %d results", kills, shown.Load(), results)
}
