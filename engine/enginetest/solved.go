package enginetest

import (
	"fmt"
	"math"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
)

const (
	tolerance = 1e-6
	// mostDice is the largest throw whose every outcome is tried.
	mostDice    = 2
	sampleOneIn = 100
	orUnsolved  = "; a game with no solver sets Unsolved in Info"
)

// checkWorth checks that each move is worth the average of what it leads to, which
// is what makes a review's luck come to nothing in the long run.
func checkWorth(p engine.Position, seat int) error {
	odds := engine.Weigh(p, seat)
	for _, action := range p.Legal(seat) {
		worth := odds.Moves[action]
		if own := p.Worth(seat, action); math.Abs(own-worth) > tolerance {
			return fmt.Errorf("the Worth of %q is %v: Worths must give the same, not %v", action, own, worth)
		}
		if odds.Unit == engine.Points {
			worth += float64(p.Scores()[seat])
		} else if !(worth >= -tolerance && worth <= 1+tolerance) { // NaN fails too
			return fmt.Errorf("the Worth of %q is %v: it must be a chance from 0 to 1", action, worth)
		}
		if odds.Unit != engine.Points && len(p.Legal(1-seat)) > 0 {
			continue // the outcome depends on the other seat's choice too
		}
		mean, known := meanValue(p, engine.Move{Seat: seat, Action: action}, nil)
		if known && !(math.Abs(mean-worth) <= tolerance) {
			return fmt.Errorf("the Worth of %q is %v, but the positions that it leads to average %v: mend the solver%s",
				action, worth, mean, orUnsolved)
		}
	}
	return nil
}

// meanValue is the mover's value after a move, over every throw that begins with faces.
func meanValue(p engine.Position, move engine.Move, faces []int) (mean float64, known bool) {
	thrown := 0
	after := p.Play([]engine.Move{move}, func(int) int {
		thrown++
		if thrown <= len(faces) {
			return faces[thrown-1]
		}
		return 1 + thrown%6 // varied, in case the game throws until it sees some face
	})
	if thrown <= len(faces) {
		return valueOf(after, move.Seat), true
	}
	if thrown > mostDice {
		return 0, false
	}
	for face := 1; face <= 6; face++ {
		value, known := meanValue(p, move, append(slices.Clip(faces), face))
		if !known {
			return 0, false
		}
		mean += value / 6
	}
	return mean, true
}

// valueOf is a seat's chance to win, or its expected final score.
func valueOf(p engine.Position, seat int) float64 {
	if forecaster, is := p.(engine.Forecaster); is {
		return float64(p.Scores()[seat]) + forecaster.ToCome(seat)
	}
	return engine.Chance(p, seat)
}

func (t *trial) checkReview() error {
	r := review.Analyse(t.game, t.match)
	end := t.match.Position()
	for seat, side := range r.Sides {
		var result float64
		switch {
		case r.Unit == engine.Points:
			result = float64(end.Scores()[seat])
		case t.match.Resigned(1 - seat):
			result = 1
		case !t.match.Resigned(seat):
			result = engine.Chance(end, seat)
		}
		if sum := side.Start + side.Luck - side.Cost + side.Gifts; !(math.Abs(sum-result) <= tolerance) {
			return fmt.Errorf("for seat %d, luck and skill add up to %v, not to the result %v: mend Worth%s", seat, sum, result, orUnsolved)
		}
		if mistakes := r.Mistakes(seat); t.seats[seat].Level == engine.Perfect && len(mistakes) > 0 {
			return fmt.Errorf("the review blames perfect play for %+v: Worth must depend only on the position", mistakes[0])
		}
	}
	return nil
}
