// Package puzzle finds positions in which the best move is clear and a habit misses it. It is pure.
package puzzle

import (
	"cmp"
	"math"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
)

// Puzzle is a decision with a right answer.
type Puzzle struct {
	Game engine.Game
	// Events led to Position, in which Seat is to move.
	Events   []engine.Event
	Position engine.Position
	Seat     int
	Odds     engine.Odds
	// Tempting is a wrong move. It is that of a Habit, or with none the player's own in a match.
	Tempting engine.Action
	Habit    engine.Level
}

// Right says whether a legal move is as good as the best.
func (p Puzzle) Right(action engine.Action) bool { return p.Cost(action) <= engine.Tie }

// Cost is what a legal move gives up.
func (p Puzzle) Cost(action engine.Action) float64 { return p.Odds.Value - p.Odds.Moves[action] }

// margin is how far the best move is ahead of the next. The smaller, the harder.
func (p Puzzle) margin() float64 {
	margin := math.Inf(1)
	for action := range p.Odds.Moves {
		if !p.Right(action) {
			margin = min(margin, p.Cost(action))
		}
	}
	return margin
}

// scale is the margins of the first puzzle of a run, and of the hardest. Below that, a best move is not clearly so.
type scale struct{ easiest, hardest float64 }

func scaleOf(unit engine.Unit) scale {
	if unit == engine.Points {
		return scale{5, 0.5}
	}
	return scale{0.05, 0.005}
}

// hardestLevel is the number of puzzles after which a run gets no harder.
const hardestLevel = 15

// at is the margin to aim for after so many right answers.
func (s scale) at(level int) float64 {
	return s.easiest * math.Pow(s.hardest/s.easiest, float64(min(level, hardestLevel))/hardestLevel)
}

// mostSlips is the length of a run of a player's own.
const mostSlips = 10

// Slips makes puzzles of a seat's own clear mistakes in a match that can be reviewed.
func Slips(game engine.Game, m engine.Match, seat int) (slips []Puzzle) {
	events, analysis := m.Events(0), review.Analyse(game, m)
	for _, choice := range analysis.Mistakes(seat) {
		byClock := slices.ContainsFunc(events[choice.Moment].Steps, func(s engine.Step) bool { return s.Seat == seat && s.Timeout })
		if byClock || choice.Played == engine.Resign || choice.Cost < scaleOf(analysis.Unit).hardest/5 || len(slips) == mostSlips {
			continue
		}
		before := game.Start(len(analysis.Sides))
		if choice.Moment > 0 {
			before = events[choice.Moment-1].After
		}
		slips = append(slips, Puzzle{
			Game: game, Events: events[:choice.Moment], Position: before, Seat: seat, Odds: engine.Weigh(before, seat), Tempting: choice.Played,
		})
	}
	return slips
}

// Costliest keeps a run's worth of slips, the worst first. Points and chances are compared by their scales.
func Costliest(slips []Puzzle) (kept []Puzzle) {
	weight := func(p Puzzle) float64 { return p.Cost(p.Tempting) / scaleOf(p.Odds.Unit).easiest }
	slices.SortStableFunc(slips, func(a, b Puzzle) int { return cmp.Compare(weight(b), weight(a)) })
	for _, slip := range slips {
		if len(kept) < mostSlips && !slices.ContainsFunc(kept, slip.repeats) {
			kept = append(kept, slip)
		}
	}
	return kept
}
