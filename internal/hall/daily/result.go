package daily

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/hall/match"
)

// Result is what a finished daily says to its player. It gives away no dice.
type Result struct {
	Date  string `json:"day"`
	Score int    `json:"-"`
	Par   int    `json:"par"`
	// Rank is among Players. It is 0 for a try that is on no board.
	Rank    int `json:"rank,omitempty"`
	Players int `json:"players"`
	// Cost is the points that the player's choices gave up, on average. PerfectTurns of Turns gave up none.
	Cost         float64 `json:"cost"`
	Turns        int     `json:"turns"`
	PerfectTurns int     `json:"perfect_turns"`
	Streak       int     `json:"streak"`
	// Next is when the day after begins.
	Next time.Time `json:"next"`
}

// Result sums up a finished daily. hidden says that its player is kept off the boards.
func (c *Calendar) Result(m *match.Match, hidden bool) (Result, error) {
	store, try := c.config.Store, TryOf(&m.Header)
	day, dayErr := store.Day(m.Daily)
	players, above, countErr := store.CountTries(m.Daily, false, try.Score)
	tries, err := store.Tries(try.Player)
	r := Result{Date: day.Date, Score: try.Score, Par: day.Par, Players: players, Next: day.Ends}
	// A try that came too late is not stored as over, and would pass for one that is still to play.
	if slices.ContainsFunc(tries, func(t Try) bool { return t.Date == day.Date && t.Over() }) {
		r.Streak = StreakOn(day.Number, tries).Current
	}
	if m.Ruling == match.RuledDaily && !hidden {
		r.Rank = above + 1
	}
	r.judge(review.Analyse(m.Game, m.Play))
	return r, c.config.Report(cmp.Or(dayErr, countErr, err))
}

func (r *Result) judge(a review.Analysis) {
	slipped := false
	for _, moment := range a.Moments {
		step := moment.Steps[0]
		if step.Action == engine.Resign {
			return
		}
		for _, choice := range moment.Choices {
			r.Cost, slipped = r.Cost+choice.Cost, slipped || choice.Cost > engine.Tie
		}
		if len(step.Faces) > 0 {
			continue
		}
		if r.Turns++; !slipped {
			r.PerfectTurns++
		}
		slipped = false
	}
}
