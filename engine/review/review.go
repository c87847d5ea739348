// Package review splits the result of a match into luck and skill.
package review

import (
	"cmp"
	"slices"

	"arcade.example/arcade/engine"
)

// Review is the analysis of a match.
type Review struct {
	Sides   [2]Side  `json:"sides"`
	Moments []Moment `json:"moments"`
}

// Side is one seat's account. Start + Luck - Cost + Gifts equals Result.
type Side struct {
	Start float64 `json:"start"`
	// Luck is what the dice gave, and how secret choices happened to meet.
	Luck float64 `json:"luck"`
	// Cost is the chance to win that the seat's own choices gave up.
	Cost float64 `json:"cost"`
	// Gifts is the opponent's Cost.
	Gifts  float64 `json:"gifts"`
	Result float64 `json:"result"`
	// Decisions counts the real ones: those where the moves differed in worth.
	Decisions int `json:"decisions"`
}

// Moment is one event of the match. Its figures are from seat 0's side.
type Moment struct {
	Steps   []engine.Step `json:"steps"`
	Scores  []int         `json:"scores"`
	Chance  float64       `json:"chance"`
	Luck    float64       `json:"luck"`
	Choices []Choice      `json:"choices,omitempty"`
	// Expected is each seat's expected final score, in an Analysis in points.
	// There Chance is 0, and Luck is that of the seat that moved.
	Expected []float64 `json:"expected,omitempty"`
}

// Choice is a real decision.
type Choice struct {
	// Moment is an index into Review.Moments.
	Moment int           `json:"moment"`
	Seat   int           `json:"seat"`
	Played engine.Action `json:"played"`
	// Best is empty for a resignation out of turn.
	Best engine.Action `json:"best,omitempty"`
	Cost float64       `json:"cost"`
}

// Of analyses a match of game with two seats. A game in points needs Analyse.
func Of(game engine.Game, match engine.Match) Review {
	r := Review{Moments: slices.Grow([]Moment(nil), match.Len())}
	before := game.Start(2)
	chance := engine.Chance(before, 0)
	r.Sides[0].Start, r.Sides[1].Start = chance, 1-chance
	for index, event := range match.Events(0) {
		moment := Moment{Steps: event.Steps, Scores: event.After.Scores(), Chance: chanceAfter(event)}
		var costs [2]float64
		for _, step := range event.Steps {
			if choice, isReal := judge(before, step); isReal {
				choice.Moment = index
				moment.Choices = append(moment.Choices, choice)
				costs[step.Seat] = choice.Cost
				r.Sides[step.Seat].Decisions++
			}
		}
		moment.Luck = moment.Chance - (chance - costs[0] + costs[1])
		r.Sides[0].Luck += moment.Luck
		r.Sides[0].Cost += costs[0]
		r.Sides[1].Cost += costs[1]
		r.Moments = append(r.Moments, moment)
		before, chance = event.After, moment.Chance
	}
	r.Sides[1].Luck = -r.Sides[0].Luck
	r.Sides[0].Gifts, r.Sides[1].Gifts = r.Sides[1].Cost, r.Sides[0].Cost
	r.Sides[0].Result, r.Sides[1].Result = chance, 1-chance
	return r
}

// chanceAfter is seat 0's. Resigning loses, even to a seat that is bust.
func chanceAfter(event engine.Event) float64 {
	if step := event.Steps[0]; step.Action == engine.Resign {
		return float64(step.Seat)
	}
	return engine.Chance(event.After, 0)
}

func judge(before engine.Position, step engine.Step) (choice Choice, isReal bool) {
	if step.Action == engine.Cut {
		return choice, false
	}
	odds := engine.Weigh(before, step.Seat)
	choice = Choice{Seat: step.Seat, Played: step.Action, Best: odds.Best}
	if step.Action == engine.Resign {
		choice.Cost = engine.Chance(before, step.Seat)
		return choice, true
	}
	return choice.weighed(odds)
}

func (c Choice) weighed(odds engine.Odds) (_ Choice, isReal bool) {
	c.Cost = odds.Value - odds.Moves[c.Played]
	for _, worth := range odds.Moves {
		isReal = isReal || odds.Value-worth > engine.Tie
	}
	return c, isReal
}

// Mistakes lists a seat's choices that cost something, the costliest first.
func (r Review) Mistakes(seat int) []Choice { return Analysis{Moments: r.Moments}.Mistakes(seat) }

// Mistakes lists a seat's choices that cost something, the costliest first.
func (r Analysis) Mistakes(seat int) []Choice {
	var mistakes []Choice
	for _, moment := range r.Moments {
		for _, choice := range moment.Choices {
			if choice.Seat == seat && choice.Cost > engine.Tie {
				mistakes = append(mistakes, choice)
			}
		}
	}
	slices.SortStableFunc(mistakes, func(a, b Choice) int { return cmp.Compare(b.Cost, a.Cost) })
	return mistakes
}
