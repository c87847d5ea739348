package tournament

import (
	"math"

	"arcade.example/arcade/internal/stats"
)

// sample is what one game says of a player's skill.
type sample struct {
	// value is the result with the luck taken out. gift is the part of it that the opponent's slips made.
	value, gift float64
	// given is the opponent's gift. It is known only if the player stayed to the end: see whole.
	given float64
	whole bool
}

// Samples sums up a league entrant's judged games. A game that the opponent quit is not
// among them, and one that the entrant quit is, at no more than nothing.
type Samples struct {
	Judged int `json:"judged,omitempty"`
	// Skill, Squares and Gifts are the sums of the values, of their squares and of the gifts.
	Skill   float64 `json:"skill,omitempty"`
	Squares float64 `json:"squares,omitempty"`
	Gifts   float64 `json:"gifts,omitempty"`
	// Against has the values by opponent.
	Against map[int]Sum `json:"against,omitempty"`
	// Given is what the entrant's slips gave to opponents, in the games that both played whole.
	Given Sum `json:"given,omitzero"`
}

// Sum is a total over some games.
type Sum struct {
	Games int     `json:"games"`
	Total float64 `json:"total"`
}

func (s Sum) plus(value float64, games int) Sum {
	return Sum{s.Games + games, s.Total + value*float64(games)}
}

func (s Sum) mean() float64 { return s.Total / float64(s.Games) }

func (s *Samples) addSample(game sample, opponent, games int) {
	times := float64(games)
	s.Judged += games
	s.Skill += times * game.value
	s.Squares += times * game.value * game.value
	s.Gifts += times * game.gift
	if s.Against == nil {
		s.Against = map[int]Sum{}
	}
	s.Against[opponent] = s.Against[opponent].plus(game.value, games)
	if game.whole {
		s.Given = s.Given.plus(game.given, games)
	}
}

// skillOf is an entrant's mean result with the luck taken out, and the margin of its 95% interval.
// Each opponent weighs the same, however many games against them were judged. Either may be nil.
func skillOf(e Entrant, all []Entrant) (skill, margin *float64) {
	if e.Judged == 0 {
		return nil, nil
	}
	judged := float64(e.Judged)
	var total, opponents, weights float64
	unplaced := e.Judged
	for _, other := range all {
		pair := e.Against[other.Number]
		unplaced -= pair.Games
		switch {
		case pair.Games > 0:
			total += pair.mean()
			weights += 1 / float64(pair.Games)
		case other.Number != e.Number && other.Given.Games > 0:
			// Missing a weak opponent must not cost, nor missing a strong one pay. So
			// such a pair gets the entrant's usual play and that opponent's usual slips.
			total += (e.Skill-e.Gifts)/judged + other.Given.mean()
			weights += 1/judged + 1/float64(other.Given.Games)
		default:
			continue
		}
		opponents++
	}
	if unplaced > 0 {
		// Schema 2 kept only the sum.
		return new(e.Skill / judged), nil
	}
	skill = new(total / opponents)
	if e.Judged == 1 {
		return skill, nil
	}
	variance := max(e.Squares-e.Skill*e.Skill/judged, 0) / (judged - 1)
	return skill, new(stats.StudentT(judged-1) * math.Sqrt(variance*weights) / opponents)
}
