package results

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/sheet"
	"arcade.example/arcade/internal/hall/ranking"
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
func (r Reader) PlayerCells(p Player) []sheet.Cell {
	cells := []sheet.Cell{
		sheet.Text(p.Name), sheet.Int(p.Played), sheet.Int(p.Wins), sheet.Int(p.Losses),
		sheet.Int(p.AsBot.Played), sheet.Int(p.AsBot.Wins), sheet.Time(p.LastPlayed.In(r.Zone)), sheet.Text(string(p.Roster)),
	}
	for _, game := range r.Games.Games() {
		info := game.Info()
		record := p.Games[info.Name]
		cells = append(cells, sheet.Int(record.Played), sheet.Int(record.Wins), rating(record.Rating), rating(record.BotRating))
		if info.Alone {
			cells = append(cells, sheet.Int(record.Alone), sheet.Int(record.Best))
		}
	}
	return append(cells, sheet.Text(strings.Join(p.Fingerprints, " ")))
}

// MatchHeadings names the cells of MatchCells.
func (Reader) MatchHeadings() []string {
	headings := []string{"match", "ended", "game", "house_rules", "kind", "ruling", "winner", "resigned"}
	for seat := range engine.MaxSeats {
		headings = append(headings, fmt.Sprint("name_", seat+1), fmt.Sprint("kind_", seat+1), fmt.Sprint("score_", seat+1))
	}
	return append(headings, "tournament")
}

// MatchCells is a match's row of a spreadsheet.
func (r Reader) MatchCells(m Match) []sheet.Cell {
	var rules, winners, resigned []string
	for _, option := range slices.Sorted(maps.Keys(m.Options)) {
		rules = append(rules, fmt.Sprint(option, "=", m.Options[option]))
	}
	seats := make([]sheet.Cell, 3*engine.MaxSeats)
	for i, seat := range m.Seats {
		copy(seats[3*i:], []sheet.Cell{sheet.Text(seat.Name), sheet.Text(string(seat.Kind)), sheet.Int(m.Scores[i])})
		if len(m.Seats) > 1 && slices.Contains(m.Winners, i) {
			winners = append(winners, seat.Name)
		}
		if seat.Resigned {
			resigned = append(resigned, seat.Name)
		}
	}
	cells := []sheet.Cell{
		sheet.Text(m.Match), sheet.Time(m.Ended.In(r.Zone)), sheet.Text(m.Game), sheet.Text(strings.Join(rules, " ")),
		sheet.Text(string(m.Kind)), sheet.Text(string(m.Ruling)),
		sheet.Text(strings.Join(winners, " & ")), sheet.Text(strings.Join(resigned, " & ")),
	}
	cells = append(cells, seats...)
	return append(cells, sheet.Text(m.Tournament))
}

func rating(view *ranking.RatingView) sheet.Cell {
	if view == nil {
		return sheet.Cell{}
	}
	return sheet.Int(view.Value)
}
