package words

import (
	"fmt"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/puzzle"
)

// ProgressGuest tells a guest what a key would keep of their progress.
const ProgressGuest = "With an SSH key, your badges, bests and streaks would be kept. Run ssh-keygen and reconnect."

// NewBadges announces some badges, or is "" for none.
func NewBadges(badges []progress.Badge) string {
	if len(badges) == 0 {
		return ""
	}
	if len(badges) == 1 {
		return "New badge: " + badges[0].Title
	}
	return "New badges: " + BadgeTitles(badges)
}

// BadgeTitles lists some badges.
func BadgeTitles(badges []progress.Badge) string {
	var titles []string
	for _, badge := range badges {
		titles = append(titles, badge.Title)
	}
	return strings.Join(titles, ", ")
}

// Streaks is a player's streaks and the bests that belong to no one game, each with its label.
func Streaks(r progress.Report, hasDaily bool) [][2]string {
	rows := [][2]string{{"Wins in a row", fmt.Sprintf("%d, best %d", r.WinStreak.Current, r.WinStreak.Best)}}
	if hasDaily {
		rows = append(rows,
			[2]string{"Daily streak", fmt.Sprintf("%d, best %d", r.DailyStreak.Current, r.DailyStreak.Best)},
			[2]string{"Best daily", orNone(r.BestDaily)})
	}
	return append(rows, [2]string{"Best puzzle run", orNone(r.BestPuzzles)})
}

func orNone(best int) string {
	if best == 0 {
		return "none yet"
	}
	return fmt.Sprint(best)
}

// Bests is a player's personal bests at one game, as in "best turn 43, top rating 1662", or "".
func Bests(r progress.GameReport) string {
	var parts []string
	for i, best := range []int{r.BestScore, r.BestTurn, r.BestRating} {
		if best > 0 {
			parts = append(parts, fmt.Sprint([]string{"best score ", "best turn ", "top rating "}[i], best))
		}
	}
	return strings.Join(parts, ", ")
}

// CostPerChoice is an accuracy, as in "0.42%" or "0.31 points".
func CostPerChoice(unit engine.Unit, cost float64) string {
	if unit == engine.Points {
		return fmt.Sprintf("%.2f points", cost)
	}
	return fmt.Sprintf("%.2f%%", 100*cost)
}

// Explanation says why a puzzle's best move is the best, with the figures of the move that was played.
func Explanation(p puzzle.Puzzle, played engine.Action) string {
	describe := func(action engine.Action) string {
		if _, explains := p.Position.(engine.Explainer); explains {
			return `"` + engine.Describe(p.Position, p.Seat, action) + `"`
		}
		return string(action)
	}
	best, wrong, verdict := played, p.Tempting, "Right: "
	if !p.Right(played) {
		best, wrong, verdict = p.Odds.Best, played, "No: "
	}
	worth := func(action engine.Action) string { return Percent(p.Odds.Moves[action]) }
	gives := " wins "
	if p.Odds.Unit == engine.Points {
		score := float64(p.Position.Scores()[p.Seat])
		worth = func(action engine.Action) string { return fmt.Sprintf("%.1f", score+p.Odds.Moves[action]) }
		gives = " heads for "
	}
	text := verdict + describe(best) + gives + worth(best) + ", against " + worth(wrong) + " for " + describe(wrong)
	switch {
	case wrong != p.Tempting:
		return text + "."
	case p.Habit == "":
		return text + ", which you chose in the match."
	case p.Habit == puzzle.PressOn:
		return text + ", the habit of one more roll."
	}
	return text + ", the " + string(p.Habit) + " computer's habit."
}

// Rival names a seat of a puzzle, which has no players.
func Rival(seat, you, seats int) string {
	switch {
	case seat == you:
		return "You"
	case seats == 2:
		return "Rival"
	}
	return fmt.Sprint("Seat ", seat+1)
}

// PuzzleNumber says how far a run has come.
func PuzzleNumber(run *puzzle.Run) string {
	if run.Length > 0 {
		return fmt.Sprintf("Your slip %d of %d", run.Number, run.Length)
	}
	return fmt.Sprint("Puzzle ", run.Number)
}

// RunEnd sums up a run that is over.
func RunEnd(run *puzzle.Run, earned []progress.Badge, guest bool) string {
	if guest && run.Length == 0 {
		return runResult(run) + " An SSH key would keep your best."
	}
	return strings.TrimSpace(runResult(run) + " " + NewBadges(earned))
}

func runResult(run *puzzle.Run) string {
	switch {
	case run.Length > 0:
		return fmt.Sprintf("You put right %d of %s.", run.Solved, Count(run.Length, "slip", "slips"))
	case run.Best() == 0:
		return "The run ends, with none solved."
	case run.Solved > run.BestBefore:
		return fmt.Sprintf("A run of %d: your best yet!", run.Solved)
	}
	return fmt.Sprintf("A run of %d. Your best is %d.", run.Solved, run.Best())
}
