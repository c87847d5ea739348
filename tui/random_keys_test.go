package tui

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/farkle"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/text/cells"
)

func TestRandomKeysAtAnyTableKeepInsideTheWindow(t *testing.T) {
	keys := strings.Fields("r r r r r s s s s y 1 2 3 4 5 6 left right up down space enter c d v m ? esc f")
	sizes := [][2]int{{40, 20}, {59, 21}, {80, 24}, {110, 24}, {160, 48}}
	played := []engine.Game{farkle.Game{}.With("goal", 2000), yacht.Game{}, pig.Game{}.With("dice", 2)}
	for seed := range 3 {
		random, game := rand.New(rand.NewPCG(1, uint64(seed))), played[seed%len(played)]
		a := newArcade(t, farkle.Game{}, yacht.Game{})
		ann, bob, cy := a.visit("ann"), a.visit("bob"), a.visit("cy")
		computers := random.IntN(5)
		summary := testkit.Must(ann.Tables.Host(table.Options{Game: game, Seats: 2 + computers, Computers: computers}))
		players := []*player{
			a.show(ann, Opening{Game: summary}),
			a.show(bob, Opening{Game: testkit.Must(bob.Tables.Join(summary.View().Code))}),
			a.show(cy, Opening{Game: testkit.Must(cy.Tables.Watch(summary.View().Code))}),
		}
		for range 1500 {
			p, size := players[random.IntN(len(players))], sizes[random.IntN(len(sizes))]
			p.send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			if random.IntN(600) == 0 {
				p.keys("x y")
			}
			p.keys(keys[random.IntN(len(keys))])
			rows := strings.Split(p.text(), "\n")
			for _, row := range rows {
				if len(rows) > size[1] || cells.Width(row) > size[0] {
					t.Fatalf("seed %d overflows %v:\n%s", seed, size, p.text())
				}
			}
		}
	}
}
