package hall

import (
	"cmp"
	"errors"
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/puzzle"
)

// slipMatches is how many of a player's last matches are searched for slips.
const slipMatches = 20

// Progress is a visit's badges, bests and puzzles. A guest keeps only a best run, for the visit.
type Progress struct{ visit *Visit }

// Record returns what the visitor has achieved.
func (p Progress) Record() (progress.Record, error) {
	v := p.visit
	if v.Account.Guest() {
		return v.guest.progress, nil
	}
	record, err := v.store.Progress(v.owner().Player)
	return record, v.hall.report(err)
}

// Report is Record with streaks and trends.
func (p Progress) Report() (progress.Report, error) {
	v := p.visit
	record, recordErr := p.Record()
	points, err := progress.Trends(v.store, v.owner().Player)
	var streak daily.Streak
	if err == nil && v.Daily.Offered() {
		var today daily.Day
		if today, err = v.Daily.Today(); err == nil {
			_, streak, err = v.Daily.Standing(today)
		}
	}
	return progress.NewReport(v.hall.config.Games, record, points, streak), v.hall.report(cmp.Or(recordErr, err))
}

// Puzzles starts a run in one game, or with nil in all that are solved. Its first puzzle is ready.
func (p Progress) Puzzles(game engine.Game) (*puzzle.Run, error) {
	h := p.visit.hall
	games := slices.DeleteFunc(slices.Clone(h.config.Games.Games()), func(g engine.Game) bool { return g.Info().Unsolved })
	if game != nil {
		if err := match.CheckSolved(game); err != nil {
			return nil, err
		}
		games = []engine.Game{game}
	}
	record, err := p.Record()
	if err != nil {
		return nil, err
	}
	run := puzzle.NewRun(games, h.codes.Seed(), record.BestPuzzleRun(), p.keepRun)
	if !run.Next() {
		return nil, fault.Refuse(fault.NotFound, "No puzzle turned up: the computer's habits seldom go wrong here.")
	}
	return run, nil
}

func (p Progress) keepRun(solved int) error {
	v := p.visit
	if v.Account.Guest() {
		v.guest.progress.AddPuzzleRun(solved, v.Now())
		return nil
	}
	if err := v.Account.Enrol(); err != nil {
		return v.hall.report(err)
	}
	var run progress.Record
	run.AddPuzzleRun(solved, v.Now())
	me := v.owner().Player
	return v.hall.report(v.update(func(tx Tx) error {
		if _, err := v.hall.seatsOfActive(tx, me); err != nil {
			return err
		}
		return progress.Add(tx, me, run)
	}))
}

// Slips starts a run of the visitor's costliest slips in their last matches of one game, or with nil of any.
func (p Progress) Slips(game engine.Game) (*puzzle.Run, error) {
	past, err := p.visit.Matches.History(fault.MaxRows)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, m := range past {
		if m.Reviewable && len(ids) < slipMatches && (game == nil || m.Game == game.Info().Name) {
			ids = append(ids, m.Match)
		}
	}
	return p.SlipsIn(ids...)
}

// SlipsIn is Slips for some of the visitor's finished matches.
func (p Progress) SlipsIn(ids ...string) (*puzzle.Run, error) {
	v := p.visit
	var slips []puzzle.Puzzle
	for _, id := range ids {
		m, err := v.hall.readMatch(id)
		if errors.Is(err, fault.ErrMissing) || errors.Is(err, fault.ErrUnreadable) {
			continue
		} else if err != nil {
			return nil, v.hall.report(err)
		}
		if seat := m.SeatOf(v.owner()); seat >= 0 && m.Status == match.Over && m.Reviewable() && v.Matches.checkDaily(m) == nil {
			slips = append(slips, puzzle.Slips(m.Game, m.Play, seat)...)
		}
	}
	run := puzzle.RunOf(puzzle.Costliest(slips))
	if run.Length == 0 || !run.Next() {
		return nil, fault.Refuse(fault.NotFound, "You have no slip that is worth replaying. Play some more, and one will come.")
	}
	return run, nil
}

// EarnedBy lists the badges that a run has earned.
func (p Progress) EarnedBy(run *puzzle.Run) []progress.Badge {
	if run.Length > 0 || p.visit.Account.Guest() {
		return nil
	}
	return progress.EarnedByRun(p.visit.hall.config.Games, run.Solved, run.BestBefore, p.visit.Now())
}
