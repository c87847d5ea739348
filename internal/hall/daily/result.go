package daily

import (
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

// Result sums up the caller's finished daily.
func (d Daily) Result(m *match.Match) (Result, error) {
	try := tryOf(&m.Header)
	day, err := ReadDay(d.DB, m.Daily)
	if err != nil {
		return Result{}, d.Report(err)
	}
	players, above, err := countTries(d.DB, m.Daily, false, try.Score)
	if err != nil {
		return Result{}, d.Report(err)
	}
	tries, err := TriesOf(d.DB, try.Player)
	if err != nil {
		return Result{}, d.Report(err)
	}
	r := Result{Date: day.Date, Score: try.Score, Par: day.Par, Players: players, Next: day.Ends}
	// A try that came too late is not stored as over, and would pass for one that is still to play.
	if slices.ContainsFunc(tries, func(t Try) bool { return t.Date == day.Date && t.Over() }) {
		r.Streak = StreakOn(day.Number, tries).Current
	}
	if m.Ruling == match.RuledDaily && !d.Player().Hidden {
		r.Rank = above + 1
	}
	r.judge(review.Analyse(m.Game, m.Play))
	return r, nil
}

func (r *Result) judge(a review.Analysis) {
	slipped := false
	for _, moment := range a.Moments {
		step := moment.Steps[0]
		if step.Action == engine.Resign {
			return
		}
		for _, choice := range moment.Choices {
			r.Cost += choice.Cost
			slipped = slipped || choice.Cost > engine.Tie
		}
		if len(step.Faces) > 0 {
			continue
		}
		r.Turns++
		if !slipped {
			r.PerfectTurns++
		}
		slipped = false
	}
}
