package altars

import (
	"math"
	"slices"
	"testing"

	"arcade.example/arcade/engine"
)

func TestEveryReachableRoundHasASaddlePoint(t *testing.T) {
	for p := range solved() {
		if sum := engine.Chance(p, 0) + engine.Chance(p, 1); math.Abs(sum-1) > 1e-12 {
			t.Errorf("%+v: the guarantees add up to %v", p, sum)
		}
	}
}

func TestBestReplyToClassic(t *testing.T) {
	known := map[position]float64{}
	var value func(p position) float64
	// average tries every face of every die that the moves draw.
	var average func(p position, moves []engine.Move, faces []int) float64
	average = func(p position, moves []engine.Move, faces []int) float64 {
		drawn := 0
		padded := append(slices.Clone(faces), 1, 1, 1, 1)
		after := p.Play(moves, func(int) int { drawn++; return padded[drawn-1] })
		if drawn == len(faces) {
			return value(after.(position))
		}
		sum := 0.0
		for face := 1; face <= 6; face++ {
			sum += average(p, moves, append(slices.Clone(faces), face))
		}
		return sum / 6
	}
	value = func(p position) float64 {
		if _, over := p.Result(); over {
			return engine.Chance(p, 0)
		}
		if best, ok := known[p]; ok {
			return best
		}
		var reply []engine.Move
		if p.status[1] == rolling {
			reply = []engine.Move{{Seat: 1, Action: p.Habit(1, engine.Classic)}}
		}
		best := 0.0
		for _, action := range p.Legal(0) {
			best = max(best, average(p, append([]engine.Move{{Action: action}}, reply...), nil))
		}
		if p.status[0] != rolling {
			best = average(p, reply, nil)
		}
		known[p] = best
		return best
	}
	if got := value(position{seats: 2}); math.Abs(got-0.642800) > 1e-6 {
		t.Errorf("got %.6f, want 0.642800", got)
	}
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		name   string
		scores [engine.MaxSeats]int8
		status [engine.MaxSeats]status
		want   []int
	}{
		{"equal scores share", [...]int8{35, 35, 34, 5: 0}, [...]status{stood, stood, stood, 5: 0}, []int{0, 1}},
		{"all bust", [...]int8{40, 41, 44, 5: 0}, [...]status{bust, bust, bust, 5: 0}, []int{}},
		{"zero beats a bust", [...]int8{0, 41, 39, 5: 0}, [...]status{stood, bust, resigned, 5: 0}, []int{0}},
		{"the last seat left", [...]int8{9, 20, 30, 5: 0}, [...]status{rolling, resigned, resigned, 5: 0}, []int{0}},
		{"a bust never wins", [...]int8{40, 20, 30, 5: 0}, [...]status{bust, resigned, resigned, 5: 0}, []int{}},
	} {
		if got, over := (position{3, c.scores, c.status}).Result(); !over || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, over %v", c.name, got, over)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		solve()
	}
}
