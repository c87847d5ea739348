package results

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/ranking"
)

// PlayerHeadings names the cells of PlayerCells.
func (r Reader) PlayerHeadings() []string {
	headings := []string{"name", "played", "wins", "losses", "bot_played", "bot_wins", "last_played", "roster"}
	for _, game := range r.Games.Games() {
		info := game.Info()
		columns := []string{"played", "wins", "rating", "bot_rating"}
		if info.Alone {
			columns = append(columns, "alone", "best")
		}
		for _, column := range columns {
			headings = append(headings, info.Name+"_"+column)
		}
	}
	return append(headings, "keys")
}

// PlayerCells is a player's row of a spreadsheet.
func (r Reader) PlayerCells(p Player) []string {
	cells := append([]string{p.Name}, numbers(p.Played, p.Wins, p.Losses, p.AsBot.Played, p.AsBot.Wins)...)
	cells = append(cells, r.clock(p.LastPlayed), string(p.Roster))
	for _, game := range r.Games.Games() {
		info := game.Info()
		record := p.Games[info.Name]
		cells = append(append(cells, numbers(record.Played, record.Wins)...), rating(record.Rating), rating(record.BotRating))
		if info.Alone {
			cells = append(cells, numbers(record.Alone, record.Best)...)
		}
	}
	return append(cells, strings.Join(p.Fingerprints, " "))
}

// MatchHeadings names the cells of MatchCells.
func (Reader) MatchHeadings() []string {
	headings := []string{"match", "ended", "game", "house_rules", "kind", "ruling", "winner", "resigned"}
	for seat := range engine.MaxSeats {
		headings = append(headings, fmt.Sprint("name_", seat+1), fmt.Sprint("kind_", seat+1), fmt.Sprint("score_", seat+1))
	}
	return headings
}

// MatchCells is a match's row of a spreadsheet.
func (r Reader) MatchCells(m Match) []string {
	var rules, winners, resigned []string
	for _, option := range slices.Sorted(maps.Keys(m.Options)) {
		rules = append(rules, fmt.Sprint(option, "=", m.Options[option]))
	}
	seats := make([]string, 3*engine.MaxSeats)
	for i, seat := range m.Seats {
		copy(seats[3*i:], []string{seat.Name, string(seat.Kind), strconv.Itoa(m.Scores[i])})
		if len(m.Seats) > 1 && slices.Contains(m.Winners, i) {
			winners = append(winners, seat.Name)
		}
		if seat.Resigned {
			resigned = append(resigned, seat.Name)
		}
	}
	return append([]string{
		m.Match, r.clock(m.Ended), m.Game, strings.Join(rules, " "), string(m.Kind), string(m.Ruling),
		strings.Join(winners, " & "), strings.Join(resigned, " & "),
	}, seats...)
}

// clock is a time as spreadsheets read one, which is without its zone.
func (r Reader) clock(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.In(r.Zone).Format(time.DateTime)
}

func rating(view *ranking.RatingView) string {
	if view == nil {
		return ""
	}
	return strconv.Itoa(view.Value)
}

func numbers(values ...int) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strconv.Itoa(value)
	}
	return cells
}
