package engine

import "slices"

// Level is how well the computer plays.
type Level string

// The computer's levels.
const (
	Easy    Level = "easy"
	Classic Level = "classic"
	Perfect Level = "perfect"
)

// Levels lists the computer's levels, weakest first.
func Levels() []Level { return []Level{Easy, Classic, Perfect} }

// Tie is the gap in worth within which two moves count as equal.
const Tie = 1e-12

// Choose returns the computer's move for an asked seat. It depends on the
// public position alone, so anyone can check it.
func Choose(p Position, seat int, level Level) Action {
	if level != Perfect {
		return p.Habit(seat, level)
	}
	if len(p.Scores()) > 2 {
		return p.Habit(seat, Classic)
	}
	return Weigh(p, seat).Best
}

// Safest returns the move that the clock makes for an asked seat.
func Safest(p Position, seat int) Action {
	legal := p.Legal(seat)
	return legal[len(legal)-1]
}

// Odds is what a decision is worth under perfect play.
type Odds struct {
	Value float64            `json:"value"`
	Best  Action             `json:"best"`
	Moves map[Action]float64 `json:"moves"`
}

// Weigh values every move of an asked seat in a two-seat position. A tie goes
// to the safer move.
func Weigh(p Position, seat int) Odds {
	odds := Odds{Moves: map[Action]float64{}}
	for _, action := range p.Legal(seat) {
		worth := p.Worth(seat, action)
		odds.Moves[action] = worth
		if worth >= odds.Value-Tie {
			odds.Best = action
		}
		odds.Value = max(odds.Value, worth)
	}
	return odds
}

// Chance is a seat's expected result in any two-seat position: 1 for a win, 0
// for a loss and a half when both or neither win.
func Chance(p Position, seat int) float64 {
	winners, over := p.Result()
	switch {
	case over && len(winners) != 1:
		return 0.5
	case over && slices.Contains(winners, seat):
		return 1
	case over:
		return 0
	case len(p.Legal(seat)) == 0:
		return 1 - Weigh(p, 1-seat).Value
	}
	return Weigh(p, seat).Value
}
