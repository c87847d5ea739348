package command

import (
	"errors"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
)

func (c *call) odds(game engine.Game) error {
	info, given := game.Info(), c.args[1:]
	if len(given) != len(info.Numbers) {
		return usage("That takes %d numbers. Usage: odds %s %s", len(info.Numbers), info.Name, strings.Join(info.Numbers, " "))
	}
	if c.stood && game.Start(2).Details().Status == nil {
		return usage("Nobody stands in %s, so it has no --stood.", info.Title)
	}
	numbers := make([]int, len(given))
	for i, text := range given {
		// A number too big to hold comes back as the biggest, which the game refuses.
		number, err := strconv.ParseInt(text, 10, 16)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return usage("%s must be a whole number, not %s.", info.Numbers[i], quote(text))
		}
		numbers[i] = int(number)
	}
	position, err := game.Setup(numbers, c.stood)
	if err != nil {
		return refuse(impossible, "That position cannot happen: %v.", err)
	}
	odds := engine.Weigh(position, 0)
	return c.answer(odds, oddsText(odds, position.Legal(0)))
}

func (c *call) record() error {
	r, err := c.Visit.Record(c.args[0])
	if err != nil {
		return err
	}
	if c.json {
		c.emit(r)
		return nil
	}
	c.Sayf("Match %s: %s, rules version %d.\nCommitment: %s", r.Match, r.Game, r.Rules, r.Commitment)
	seats := make([]hall.SeatView, len(r.Seats))
	for i, seat := range r.Seats {
		seats[i] = hall.SeatView{Name: seat.Name, Kind: seat.Kind, Level: seat.Level}
	}
	c.Say("Seats: " + strings.Join(company(seats, -1), ", ") + "\n")
	c.table("Nothing has been played.", []string{"Step", "Seat", "Action", "Detail"}, stepRows(r))
	c.Say("\nScores: " + yoursFirst(hall.Summary{Scores: r.Scores}))
	if r.Seed == "" {
		c.Say("The match is still in play, so its seed is secret.")
		return nil
	}
	c.Sayf("%s\nSeed: %s", words.Outcome(seats, -1, r.Winners), r.Seed)
	c.Sayf("To check it: ssh %s record %s --json | arcade verify -", c.Visit.Arcade().Address, r.Match)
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
