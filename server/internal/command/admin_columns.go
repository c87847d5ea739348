package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/face/sheet"
	"arcade.example/arcade/internal/hall/admin"
	"arcade.example/arcade/internal/hall/ranking"
)

// columns lays out an admin's exports for a spreadsheet.
type columns struct {
	games *engine.Catalog
	zone  *time.Location
}

// playerHeadings names the cells of playerCells.
func (c columns) playerHeadings() []string {
	headings := []string{"name", "played", "wins", "losses", "bot_played", "bot_wins", "last_played", "roster"}
	for _, game := range c.games.Games() {
		info := game.Info()
		perGame := []string{"played", "wins", "rating", "bot_rating"}
		if info.Alone {
			perGame = append(perGame, "alone", "best")
		}
		for _, column := range perGame {
			headings = append(headings, info.Name+"_"+column)
		}
	}
	return append(headings, "keys")
}

// playerCells is a player's row of a spreadsheet.
func (c columns) playerCells(p admin.PlayerResults) []sheet.Cell {
	cells := []sheet.Cell{
		sheet.Text(p.Name), sheet.Int(p.Played), sheet.Int(p.Wins), sheet.Int(p.Losses),
		sheet.Int(p.AsBot.Played), sheet.Int(p.AsBot.Wins), sheet.Time(p.LastPlayed.In(c.zone)), sheet.Text(string(p.Roster)),
	}
	for _, game := range c.games.Games() {
		info := game.Info()
		record := p.Games[info.Name]
		cells = append(cells, sheet.Int(record.Played), sheet.Int(record.Wins), ratingCell(record.Rating), ratingCell(record.BotRating))
		if info.Alone {
			cells = append(cells, sheet.Int(record.Alone), sheet.Int(record.Best))
		}
	}
	return append(cells, sheet.Text(strings.Join(p.Fingerprints, " ")))
}

// matchHeadings names the cells of matchCells.
func (columns) matchHeadings() []string {
	headings := []string{"match", "ended", "game", "house_rules", "kind", "ruling", "winner", "resigned"}
	for seat := range engine.MaxSeats {
		headings = append(headings, fmt.Sprint("name_", seat+1), fmt.Sprint("kind_", seat+1), fmt.Sprint("score_", seat+1))
	}
	return append(headings, "tournament")
}

// matchCells is a match's row of a spreadsheet.
func (c columns) matchCells(m admin.MatchResult) []sheet.Cell {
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
		sheet.Text(m.Match), sheet.Time(m.Ended.In(c.zone)), sheet.Text(m.Game), sheet.Text(strings.Join(rules, " ")),
		sheet.Text(string(m.Kind)), sheet.Text(string(m.Ruling)),
		sheet.Text(strings.Join(winners, " & ")), sheet.Text(strings.Join(resigned, " & ")),
	}
	cells = append(cells, seats...)
	return append(cells, sheet.Text(m.Tournament))
}

func ratingCell(view *ranking.RatingView) sheet.Cell {
	if view == nil {
		return sheet.Cell{}
	}
	return sheet.Int(view.Value)
}
