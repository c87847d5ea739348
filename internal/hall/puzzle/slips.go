package puzzle

import (
	"cmp"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
)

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
