package table

import (
	"errors"
	"iter"

	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table/stored"
)

// ExportedMatch is a match with its log.
type ExportedMatch struct {
	match.Summary
	Record record.Record `json:"record"`
	// SetAside marks a match that cannot be read. Only its Match is set.
	SetAside bool `json:"-"`
}

// Export reads all the caller's matches, a page at a time.
func (ms Matches) Export() iter.Seq2[ExportedMatch, error] {
	t := ms.tables
	me := t.owner()
	return func(yield func(ExportedMatch, error) bool) {
		for id, err := range t.service.allMatchesOf(me.Player) {
			var m *match.Match
			if err == nil {
				m, err = t.service.Stored.Match(t.DB, id)
			}
			var exported ExportedMatch
			switch {
			case errors.Is(err, fault.ErrMissing):
				continue
			case errors.Is(err, fault.ErrUnreadable):
				exported = ExportedMatch{Summary: match.Summary{Match: id}, SetAside: true}
			case err != nil:
				yield(exported, t.Report(err))
				return
			default:
				exported = ExportedMatch{Summary: m.Summary(me), Record: m.Record(t.Now())}
			}
			if !yield(exported, nil) {
				return
			}
		}
	}
}

// allMatchesOf yields the ids of a player's unfinished matches, and then of the finished, the latest first.
func (s *Service) allMatchesOf(player string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		held, err := s.Stored.HeldSeats(s.DB, player)
		if err != nil {
			yield("", err)
			return
		}
		// One of these may end meanwhile, and would come twice.
		unfinished := map[string]bool{}
		for _, seat := range held {
			unfinished[seat.Match] = true
			if !yield(seat.Match, nil) {
				return
			}
		}
		var last match.Ending
		for {
			page, err := stored.Finished(s.DB, player, last, fault.MaxRows)
			if err != nil {
				yield("", err)
			}
			if len(page) == 0 {
				return
			}
			for _, last = range page {
				if !unfinished[last.Match] && !yield(last.Match, nil) {
					return
				}
			}
		}
	}
}
