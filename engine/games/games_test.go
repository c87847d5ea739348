package games_test

import (
	"crypto/sha256"
	"fmt"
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

// Stored records are verified by the computer's and the clock's moves, so these
// may change only with a new version of a game's rules.
func TestTheComputersPlayAsTheyAlwaysHave(t *testing.T) {
	for id, want := range map[engine.ID]string{
		{Name: "pig", Rules: 1}:                            "5fd0740d7d0b6dc4",
		{Name: "pig", Rules: 1, Options: "dice=2 goal=50"}: "f22be168c0e4d266",
		{Name: "altars", Rules: 1}:                         "98cdf7eaafbc47ac",
		{Name: "farkle", Rules: 1}:                         "d7f1254ff41288dd",
		{Name: "yacht", Rules: 1}:                          "cd69987169c052d7",
	} {
		moves := sha256.New()
		for _, d := range perfectGames(testkit.Must(games.Catalog().Open(id))) {
			fmt.Fprintln(moves, engine.Safest(d.position, d.seat))
			for _, level := range engine.Levels() {
				fmt.Fprintln(moves, engine.Choose(d.position, d.seat, level))
			}
		}
		testkit.Want(t, fmt.Sprint(id), fmt.Sprintf("%.8x", moves.Sum(nil)), want)
	}
}
