package trial

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/testkit"
)

func covers(i Interval, truth float64) bool { return i.Low <= truth && truth <= i.High }

// exactResult works out seat 0's expected result between two levels, in a game that never repeats a position.
func exactResult(p engine.Position, levels [2]engine.Level, known map[engine.Position]float64) float64 {
	if _, over := p.Result(); over {
		return engine.Chance(p, 0)
	}
	if result, seen := known[p]; seen {
		return result
	}
	var moves []engine.Move
	for seat, level := range levels {
		if len(p.Legal(seat)) > 0 {
			moves = append(moves, engine.Move{Seat: seat, Action: engine.Choose(p, seat, level)})
		}
	}
	const throws = 6 * 6 * 6 * 6
	sum := 0.0
	for throw := range throws {
		sum += exactResult(p.Play(moves, func(int) (face int) {
			face, throw = throw%6+1, throw/6
			return face
		}), levels, known)
	}
	known[p] = sum / throws
	return known[p]
}

func TestTheIntervalCoversExactResults(t *testing.T) {
	t.Parallel()
	altars := exactResult(gameOf("altars", nil).Start(2), [2]engine.Level{engine.Perfect, engine.Classic}, map[engine.Position]float64{})
	for _, c := range []struct {
		game, a, b    string
		truth         float64
		trials, games int
		widest        float64
	}{
		{"pig", "perfect", "classic", (0.571498 + 0.508342) / 2, 200, 5, 1},
		{"pig", "perfect", "classic", (0.571498 + 0.508342) / 2, 40, 200, 0.03},
		{"pig", "classic", "classic", (0.534698 + 0.465302) / 2, 60, 51, 0.12},
		{"altars", "perfect", "classic", altars, 20, 400, 0.04},
		{"yacht", "classic", "classic", 0.5, 20, 40, 0.3},
	} {
		t.Run(fmt.Sprint(c.game, c.a, c.b, c.games), func(t *testing.T) {
			t.Parallel()
			covered, width := 0, 0.0
			for seed := range c.trials {
				pair := run(t, Config{Game: gameOf(c.game, nil), Bots: []string{c.a, c.b}, Games: c.games, Seed: fmt.Sprint(seed)}).Pairs[0]
				width += (pair.High - pair.Low) / float64(c.trials)
				if covers(pair.Interval, c.truth) {
					covered++
				}
			}
			t.Logf("%.6f was covered in %d of %d, at a width of %.4f", c.truth, covered, c.trials, width)
			if 10*covered < 9*c.trials || width > c.widest {
				t.Fail()
			}
		})
	}
}

func TestPerfectPlayLeavesOnlyTheSeat(t *testing.T) {
	config := Config{Game: gameOf("pig", nil), Bots: []string{"perfect", "perfect"}, Games: 1}
	testkit.Equal(t, run(t, config).Pairs[0].Interval, Interval{0.530593, 0, 1})
	config.Games = 101
	pair := run(t, config).Pairs[0]
	testkit.Equal(t, pair.Interval, Interval{0.5, 0.481738, 0.518262})
	testkit.Contains(t, pair.Verdict, "Too close to call")
}

func TestTheIntervalAllowsForRareBlunders(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const trials, games = 1000, 200
	for _, rate := range []float64{0.002, 0.01, 0.02, 0.04, 0.2} {
		covered := 0
		for range trials {
			var values [2][]float64
			for i := range games {
				value := 0.5
				if random.Float64() < rate {
					value = 0
				}
				values[i%2] = append(values[i%2], value)
			}
			if covers(estimate(values), (1-rate)/2) {
				covered++
			}
		}
		if covered < 940 {
			t.Errorf("with blunders in %v of games, %d of %d intervals were right", rate, covered, trials)
		}
	}
}
