package command

import (
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/face/words"
	"arcade.example/arcade/internal/hall/match"
)

func (c *call) record() error {
	r, err := c.Visit.Matches.Record(c.args[0])
	if err != nil {
		return err
	}
	if c.json {
		c.Emit(r)
		return nil
	}
	c.Sayf("Match %s: %s, rules version %d.\nCommitment: %s", r.Match, words.WithRules(r.Game, r.Options), r.Rules, r.Commitment)
	seats := make([]match.SeatView, len(r.Seats))
	for i, seat := range r.Seats {
		seats[i] = match.SeatView{Name: seat.Name, Kind: seat.Kind, Level: seat.Level}
	}
	for _, step := range r.Steps {
		if step.Action == engine.Resign {
			seats[step.Seat].Resigned = true
		}
	}
	c.Say("Seats: " + strings.Join(words.Company(seats, -1), ", ") + "\n")
	c.table("Nothing has been played.", []string{"Step", "Seat", "Action", "Detail"}, stepRows(r))
	c.Say("\nScores: " + words.Scores(r.Scores, 0))
	switch {
	case r.Seed == "" && r.Daily != "":
		c.Sayf("These are the dice of %s. Their seed is secret until that day is over.", r.Daily)
		return nil
	case r.Seed == "":
		c.Say("The match is still in play, so its seed is secret.")
		return nil
	}
	c.Sayf("%s\nSeed: %s", words.Outcome(seats, -1, r.Winners, r.Scores), r.Seed)
	if _, err := games.Catalog().Open(engine.ID{Name: r.Game, Rules: r.Rules}); err == nil {
		c.Sayf("To check it: ssh %s record %s --json | arcade verify -", c.Visit.Arcade().Address, r.Match)
	}
	return nil
}

func stepRows(r record.Record) (rows [][]string) {
	for i, step := range r.Steps {
		var details []string
		for _, face := range step.Faces {
			details = append(details, strconv.Itoa(face))
		}
		if step.Text != "" {
			details = append(details, strconv.Quote(step.Text))
		}
		if step.Timeout {
			details = append(details, "(out of time)")
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), r.Seats[step.Seat].Name, string(step.Action), strings.Join(details, " ")})
	}
	return rows
}
