package words

import (
	"fmt"
	"math"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/hall"
)

// Points shows a change of chance in percentage points, with its sign.
func Points(change float64) string {
	if math.Abs(change) < 0.0005 {
		return "0.0"
	}
	return fmt.Sprintf("%+.1f", 100*change)
}

// Rounded is a side's split to the tenth of a point that is shown. Luck takes
// up the rounding, so that the figures on screen add up to the result.
func Rounded(side review.Side) review.Side {
	round := func(chance float64) float64 { return math.Round(1000*chance) / 1000 }
	side.Start, side.Cost, side.Gifts = round(side.Start), round(side.Cost), round(side.Gifts)
	side.Luck = round(side.Result - side.Start + side.Cost - side.Gifts)
	return side
}

// Verdict answers "was it the dice or was it me?" for Review.You, in a
// headline and a sentence of figures.
func Verdict(r *hall.Review) (headline, detail string) {
	side := Rounded(r.Sides[r.You])
	who, whose := "You", "your"
	if !r.Seated {
		who, whose = r.Seats[r.You].Name, "their own"
	}
	dice := "gave"
	if side.Luck < 0 {
		dice = "took"
	}
	detail = fmt.Sprintf("%s began with a %s chance. The dice %s %.1f%%, %s choices cost %.1f%%, and the other side's slips gave back %.1f%%.",
		who, Percent(side.Start), dice, 100*math.Abs(side.Luck), whose, 100*side.Cost, 100*side.Gifts)
	return headlineFor(side), detail
}

func headlineFor(side review.Side) string {
	// Giving up less than this in a whole match is as good as perfect.
	const flawless = 0.005
	won, lost := side.Result == 1, side.Result == 0
	switch {
	case won && side.Cost < flawless:
		return "Flawless play, and a win to show for it."
	case won && side.Gifts-side.Cost > side.Luck:
		return "Won on skill: the other side gave it away."
	case won && side.Cost <= side.Gifts:
		return "The better play won, with a nod from the dice."
	case won:
		return "A win, but the dice deserve a thank-you."
	case lost && side.Cost < flawless:
		return "Not a foot wrong. Blame the dice."
	case lost && side.Cost > -side.Luck:
		return "This one was there for the taking."
	case lost && side.Cost <= side.Gifts:
		return "The better play lost. Blame the dice."
	case lost:
		return "Mostly bad luck, with a slip or two."
	}
	return "Honours even."
}

// Mistake words a choice that cost something, with where it was made.
func Mistake(r *hall.Review, choice review.Choice) string {
	before := r.Opening
	if choice.Moment > 0 {
		before = r.Events[choice.Moment-1].After
	}
	scores := before.Scores()
	where := fmt.Sprintf("At %d to %d", scores[choice.Seat], scores[1-choice.Seat])
	if total := before.Details().TurnTotal; total != nil && choice.Played != engine.Resign {
		where += fmt.Sprintf(" with %d in hand", *total)
	}
	better := string(choice.Best)
	if choice.Played == engine.Resign {
		better = "playing on"
	}
	return fmt.Sprintf("%s: %s cost %.1f%%; %s was better.", where, choice.Played, max(100*choice.Cost, 0.1), better)
}
