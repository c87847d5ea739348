package command

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
	"arcade.example/arcade/tui"
)

const (
	chartColumns   = 64
	chartRows      = 11
	mistakesListed = 5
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

func (c *call) review() error {
	r, err := c.Visit.Review(c.args[0])
	if err != nil {
		return err
	}
	if c.fullScreen() {
		return c.Screen(tui.Opening{Review: r})
	}
	headline, detail := words.Verdict(r)
	if c.json {
		r.Winners = orEmpty(r.Winners)
		c.emit(struct {
			*hall.Review
			Verdict string `json:"verdict"`
		}{r, headline + " " + detail})
		return nil
	}
	you := -1
	if r.Seated {
		you = r.You
	}
	final := r.Events[len(r.Events)-1].After
	c.Sayf("Match %s, %s: %s %s\n", r.Match, r.Game, standing(r.Seats, you, final), words.Outcome(r.Seats, you, r.Winners))
	c.Sayf("%s\n%s\n", headline, detail)
	var rows [][]string
	for seat, exact := range r.Sides {
		side := words.Rounded(exact)
		rows = append(rows, []string{
			words.Seat(r.Seats, you, seat), words.Percent(side.Start), words.Points(side.Luck),
			words.Points(-side.Cost), words.Points(side.Gifts), words.Percent(side.Result),
		})
	}
	c.table("", []string{"Seat", "Start", "Luck", "Own choices", "Opponent's", "Result"}, rows)
	for _, seat := range []int{r.You, 1 - r.You} {
		c.sayMistakes(r, seat, words.Seat(r.Seats, you, seat))
	}
	// The chart comes last, where a screen reader's user can stop before it.
	c.Sayf("\nChart of the chance to win (%s), from first move to last:", words.Seat(r.Seats, you, r.You))
	c.Say(chart(chances(r)))
	return nil
}

func (c *call) sayMistakes(r *hall.Review, seat int, who string) {
	mistakes := r.Mistakes(seat)
	if len(mistakes) == 0 {
		c.Sayf("\n%s made no costly decision.", who)
		return
	}
	c.Sayf("\nCostliest decisions (%s), in points of chance:", who)
	for _, mistake := range mistakes[:min(len(mistakes), mistakesListed)] {
		c.Say("  " + words.Mistake(r, mistake))
	}
}

// chances is the reviewed seat's chance to win at the start and after each event.
func chances(r *hall.Review) []float64 {
	series := []float64{r.Sides[r.You].Start}
	for _, moment := range r.Moments {
		if r.You == 1 {
			moment.Chance = 1 - moment.Chance
		}
		series = append(series, moment.Chance)
	}
	return series
}

// chart plots at least two chances, from 0 to 1, in ASCII.
func chart(series []float64) string {
	lines := make([]string, chartRows)
	for row := range lines {
		label, fill := "", " "
		if row%(chartRows/2) == 0 {
			label = fmt.Sprintf("%d%%", 100-100*row/(chartRows-1))
		}
		if row == chartRows/2 {
			fill = "."
		}
		cells := []byte(strings.Repeat(fill, chartColumns))
		for column := range cells {
			at := math.Round(float64(column*(len(series)-1)) / (chartColumns - 1))
			if int(math.Round((1-series[int(at)])*(chartRows-1))) == row {
				cells[column] = '*'
			}
		}
		lines[row] = strings.TrimRight(fmt.Sprintf("%4s |%s", label, cells), " ")
	}
	return strings.Join(lines, "\n")
}
