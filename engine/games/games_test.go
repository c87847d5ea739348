package games_test

import (
	"slices"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/testkit"
)

// BenchmarkPerfectMove weighs every decision of seeded games, as the coach and the perfect computer do.
func BenchmarkPerfectMove(b *testing.B) {
	for _, id := range []engine.ID{
		{Name: "pig"}, {Name: "pig", Options: "dice=2"}, {Name: "altars"}, {Name: "farkle"}, {Name: "farkle", Options: "goal=10000"}, {Name: "yacht"},
	} {
		id.Rules = 1
		b.Run(id.Name+id.Options, func(b *testing.B) {
			decisions := perfectGames(testkit.Must(games.Catalog().Open(id)))
			var took []time.Duration
			for b.Loop() {
				d, began := decisions[len(took)%len(decisions)], time.Now()
				engine.Weigh(d.position, d.seat)
				took = append(took, time.Since(began))
			}
			slices.Sort(took)
			b.ReportMetric(float64(took[len(took)/2]), "median-ns")
			b.ReportMetric(float64(took[len(took)*99/100]), "p99-ns")
		})
	}
}

type decision struct {
	position engine.Position
	seat     int
}

func perfectGames(game engine.Game) (decisions []decision) {
	for seed := range byte(10) {
		m := testkit.Must(engine.NewMatch(game, 2, dice.Seed{seed}))
		for len(m.Asked()) > 0 {
			var moves []engine.Move
			for _, seat := range m.Asked() {
				decisions = append(decisions, decision{m.Position(), seat})
				moves = append(moves, engine.Move{Seat: seat, Action: engine.Choose(m.Position(), seat, engine.Perfect)})
			}
			m = testkit.Must(m.Play(moves...))
		}
	}
	return decisions
}
