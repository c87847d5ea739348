package words

import (
	"cmp"
	"fmt"
	"strconv"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/ranking"
)

// Figure is the number by which a row is ranked, on a board in that unit.
func Figure(unit engine.Unit, row ranking.Row) string {
	switch {
	case row.Best != nil:
		return strconv.Itoa(*row.Best)
	case row.Cost != nil && unit == engine.Points:
		return fmt.Sprintf("%.3f", *row.Cost)
	case row.Rating != nil:
		return strconv.Itoa(*row.Rating)
	case row.Cost != nil:
		return fmt.Sprintf("%.3f%%", 100**row.Cost)
	}
	return strconv.Itoa(row.Wins)
}

// Period is the time that a board covers.
func Period(board ranking.Board) string {
	switch board.Period {
	case ranking.ThisWeek:
		return "this week"
	case ranking.ThisSeason:
		return cmp.Or(board.Season, "this season")
	}
	return "all time"
}
