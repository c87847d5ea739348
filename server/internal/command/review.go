package command

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/words"
)

// mistakesListed is how many of a seat's costliest decisions are told.
const mistakesListed = 5

func (c *call) review() error {
	r, err := c.Visit.Matches.Review(c.args[0])
	if err != nil {
		return err
	}
	if c.fullScreen() {
		return c.Screen(Opening{Review: r})
	}
	headline, detail := words.Verdict(r)
	if c.json {
		r.Winners = orEmpty(r.Winners)
		c.Emit(struct {
			*hall.Review
			Verdict string `json:"verdict"`
		}{r, headline + " " + detail})
		return nil
	}
	you := words.Reader(r)
	final := r.Events[len(r.Events)-1].After
	c.Sayf("Match %s, %s: %s %s\n", r.Match, words.WithRules(r.Game, r.Options), standing(r.Seats, you, r.Opening, final), words.Outcome(r.Seats, you, r.Winners, words.FinalScores(r)))
	c.Sayf("%s\n%s\n", headline, detail)
	c.Say(course(r, words.Seat(r.Seats, you, r.You)) + "\n")
	for seat := range r.Sides {
		side, forfeit := words.SplitOf(r, seat), ""
		if side.Forfeit > 0 {
			forfeit = fmt.Sprintf(" %s %s,", words.Forfeiting(r, seat), words.Points(-side.Forfeit))
		}
		c.Sayf("%s: start %s, luck %s, own choices %s,%s the other side %s, result %s.",
			words.Seat(r.Seats, you, seat), words.Percent(side.Start), words.Points(side.Luck),
			words.Points(-side.Cost), forfeit, words.Points(side.Gifts), words.Percent(side.Result))
	}
	for _, seat := range []int{r.You, 1 - r.You} {
		c.sayMistakes(r, seat, words.Seat(r.Seats, you, seat))
	}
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

// course tells in words what the full screen's chart shows.
func course(r *hall.Review, who string) string {
	series := words.Chances(r)
	// The last figure is the result, which would always be the best or the worst.
	open := series[:len(series)-1]
	best, worst := slices.Max(open), slices.Min(open)
	when := func(chance float64) string {
		at := slices.Index(open, chance)
		if at == 0 {
			return "at the start"
		}
		scores := r.Moments[at-1].Scores
		return fmt.Sprintf("after move %d, at %d to %d", at, scores[r.You], scores[1-r.You])
	}
	turn := 0
	for i := range open {
		if math.Abs(series[i+1]-series[i]) > math.Abs(series[turn+1]-series[turn]) {
			turn = i
		}
	}
	var steps []string
	for _, step := range r.Events[turn].Steps {
		name := r.Seats[step.Seat].Name
		if step.Seat == r.You {
			name = who
		}
		steps = append(steps, words.Step(name, step, r.Events[turn].After))
	}
	text := fmt.Sprintf("The biggest swing was move %d of %d, from %s to %s: %s",
		turn+1, len(r.Events), words.Percent(series[turn]), words.Percent(series[turn+1]), strings.Join(steps, " "))
	if best == worst {
		return text
	}
	return fmt.Sprintf("The chance to win (%s) was highest, %s, %s. It was lowest, %s, %s.\n%s",
		who, words.Percent(best), when(best), words.Percent(worst), when(worst), text)
}
