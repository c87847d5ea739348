package tournament

import (
	"maps"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/review"
	"arcade.example/arcade/internal/match"
)

// outcome is one game, for one of its two players.
type outcome struct {
	opponent  int
	won, lost bool
	first     bool
	forfeit   bool
	// skill is the result with the luck taken out, if judged.
	skill  float64
	judged bool
}

// onFire is the number of wins in a row after which an arena's points are doubled.
const onFire = 2

// after returns the results with one more game in them. A game that both won is a shared win.
func (r Results) after(o outcome, format Format) Results {
	points := 0
	if o.won {
		if r.Wins, points = r.Wins+1, 2; o.lost {
			points = 1
		}
	}
	if format == Arena && r.Streak >= onFire {
		points *= 2
	}
	r.Played, r.Points, r.Streak, r.Last = r.Played+1, r.Points+points, r.Streak+1, o.opponent+1
	if !o.won || o.lost {
		r.Streak = 0
	}
	if o.first {
		r.Firsts++
	}
	if o.forfeit {
		r.Forfeits++
	}
	if format == League {
		met := map[int]int{}
		maps.Copy(met, r.Met)
		met[o.opponent]++
		r.Met = met
	}
	if o.judged {
		r.Skill, r.Judged = r.Skill+o.skill, r.Judged+1
	}
	return r
}

// outcomeOf reads a seat's from a finished match. analysis has no Sides if it was resigned, or cannot be reviewed.
func outcomeOf(m *match.Match, analysis review.Analysis, seat, opponent int) outcome {
	o := outcome{opponent: opponent, first: seat == 0, won: slices.Contains(m.Winners, seat), lost: slices.Contains(m.Winners, 1-seat)}
	switch {
	case len(m.Resignations) > 0:
		// Resigning loses, even to a seat that is bust.
		resigned := m.Resignations[0].Seat == seat
		o = walkover(m.Game, opponent, !resigned, resigned && m.Resignations[0].Timeout)
		o.first = seat == 0
	case analysis.Sides != nil:
		side := analysis.Sides[seat]
		o.skill, o.judged = side.Result-side.Luck, true
	}
	return o
}

// walkover is a game that was not played out. It had no luck to take out, and has no score to average.
func walkover(game engine.Game, opponent int, won, forfeit bool) outcome {
	o := outcome{opponent: opponent, won: won, lost: !won, forfeit: forfeit}
	if o.judged = !game.Info().Unsolved && engine.UnitOf(game.Start(2)) != engine.Points; won {
		o.skill = 1
	}
	return o
}
