package pig

import (
	"math"
	"testing"

	"arcade.example/arcade/engine"
)

// firstMoverWins evaluates two fixed strategies exactly, without the solver's table.
func firstMoverWins(levels [2]engine.Level) float64 {
	// opening[seat][mine][theirs] is that seat's chance at the start of its turn.
	var opening [2][Goal][Goal]float64
	// A turn's chance is linear in the chance after a 1: banked + lost*afterOne.
	turn := func(seat, mine, theirs int) (banked, lost float64) {
		var reach [Goal + 6]float64
		reach[0] = 1
		for total, chance := range &reach {
			p := position{seats: 2, total: total, scores: [engine.MaxSeats]int16{int16(mine), int16(theirs)}}
			switch {
			case chance == 0:
			case mine+total >= Goal:
				banked += chance
			case engine.Choose(p, 0, levels[seat]) == engine.Hold:
				banked += chance * (1 - opening[1-seat][theirs][mine+total])
			default:
				lost += chance / 6
				for face := 2; face <= 6; face++ {
					reach[total+face] += chance / 6
				}
			}
		}
		return banked, lost
	}
	for first := Goal - 1; first >= 0; first-- {
		for second := Goal - 1; second >= 0; second-- {
			a, b := turn(0, first, second)
			c, d := turn(1, second, first)
			chance := (a + b*(1-c-d)) / (1 - b*d)
			opening[0][first][second], opening[1][second][first] = chance, c+d*(1-chance)
		}
	}
	return opening[0][0][0]
}

func TestKnownResults(t *testing.T) {
	for levels, want := range map[[2]engine.Level]float64{
		{engine.Perfect, engine.Perfect}: 0.530593,
		{engine.Perfect, engine.Classic}: 0.571498,
		{engine.Classic, engine.Perfect}: 1 - 0.508342,
		{engine.Classic, engine.Classic}: 0.534698,
	} {
		if got := firstMoverWins(levels); math.Abs(got-want) > 1e-6 {
			t.Errorf("%v: got %.6f, want %.6f", levels, got, want)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		solve()
	}
}
