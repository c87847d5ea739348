package words

import (
	"fmt"
	"math"

	"arcade.example/arcade/internal/hall/table"
)

// verdictInPoints is Verdict for a game in which each seat plays for its own score.
func verdictInPoints(r *table.Review) (headline, detail string) {
	side := SplitOf(r, r.You)
	who, whose := subject(r)
	detail = fmt.Sprintf("Perfect play averages %.1f. The dice %s %.1f and %s choices cost %.1f", side.Start, gaveOrTook(side.Luck), math.Abs(side.Luck), whose, side.Cost)
	if side.Forfeit > 0 {
		detail += fmt.Sprintf("; %s cost %.1f", Forfeiting(r, r.You), side.Forfeit)
	}
	if side.Gifts < 0 {
		detail += fmt.Sprintf("; %.1f were left unplayed", -side.Gifts)
	}
	return headlineInPoints(r, side), detail + fmt.Sprintf(". %s scored %.0f.", who, side.Result)
}

func headlineInPoints(r *table.Review, side Split) string {
	// A whole game's choices are flawless or sound below these costs, and its dice are even within this luck.
	const flawless, sound, even = 0.5, 8, 10
	switch mine := r.Seats[r.You]; {
	case mine.TimedOut:
		return "Lost on time: the clock resigned."
	case mine.Resigned:
		return "Resigned, with points still to come."
	case side.Gifts < 0:
		return "Won early, with nobody else left."
	case side.Forfeit > side.Cost:
		return "The clock made the moves that mattered."
	case side.Cost < flawless && side.Luck < -even:
		return "Not a foot wrong. Blame the dice."
	case side.Cost < flawless:
		return "Flawless play."
	case side.Cost < sound && side.Luck < -even:
		return "Sound play. Blame the dice."
	case side.Cost < sound && side.Luck > even:
		return "Sound play, and the dice were kind."
	case side.Cost < sound:
		return "Sound play with ordinary dice."
	case side.Luck > side.Cost:
		return "Kind dice made up for the slips."
	case -side.Luck > side.Cost/2:
		return "Cold dice, and slips as well."
	}
	return "It was the choices more than the dice."
}
