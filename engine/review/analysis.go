package review

import "arcade.example/arcade/engine"

// Analysis is a Review in either unit. In points, a Side is an account of the
// seat's final score, and its Gifts is minus what it had still to come when
// the others' resignations ended the match.
type Analysis struct {
	Unit    engine.Unit `json:"unit,omitempty"`
	Sides   []Side      `json:"sides"`
	Moments []Moment    `json:"moments"`
}

// Covers says whether Analyse can take a match of a game with so many seats.
func Covers(game engine.Game, seats int) bool {
	return !game.Info().Unsolved && (seats == 2 || engine.UnitOf(game.Start(seats)) == engine.Points)
}

// Analyse analyses a finished match that Covers allows.
func Analyse(game engine.Game, match engine.Match) Analysis {
	opening := game.Start(len(match.Position().Scores()))
	if engine.UnitOf(opening) == engine.Points {
		return inPoints(opening, match)
	}
	r := Of(game, match)
	return Analysis{Sides: r.Sides[:], Moments: r.Moments}
}

func inPoints(before engine.Position, match engine.Match) Analysis {
	seats := len(before.Scores())
	a := Analysis{Unit: engine.Points, Sides: make([]Side, seats)}
	expected := make([]float64, seats)
	for seat := range seats {
		expected[seat] = forecast(before, seat)
		a.Sides[seat].Start = expected[seat]
	}
	for index, event := range match.Events(0) {
		moment := Moment{Steps: event.Steps, Scores: event.After.Scores()}
		for _, step := range event.Steps {
			if step.Action == engine.Cut {
				continue
			}
			side, was := &a.Sides[step.Seat], expected[step.Seat]
			choice, isReal := Choice{Moment: index, Seat: step.Seat, Played: step.Action}, true
			if step.Action == engine.Resign {
				expected[step.Seat] = float64(moment.Scores[step.Seat])
				choice.Cost = was - expected[step.Seat]
			} else {
				odds := engine.Weigh(before, step.Seat)
				choice.Best, expected[step.Seat] = odds.Best, forecast(event.After, step.Seat)
				choice, isReal = choice.weighed(odds)
			}
			if isReal {
				moment.Choices = append(moment.Choices, choice)
				side.Decisions++
			}
			luck := expected[step.Seat] - was + choice.Cost
			moment.Luck, side.Luck, side.Cost = moment.Luck+luck, side.Luck+luck, side.Cost+choice.Cost
		}
		moment.Expected = append([]float64(nil), expected...)
		a.Moments, before = append(a.Moments, moment), event.After
	}
	for seat, score := range before.Scores() {
		a.Sides[seat].Result, a.Sides[seat].Gifts = float64(score), float64(score)-expected[seat]
	}
	return a
}

// forecast is a seat's expected final score.
func forecast(p engine.Position, seat int) float64 {
	return float64(p.Scores()[seat]) + p.(engine.Forecaster).ToCome(seat)
}
