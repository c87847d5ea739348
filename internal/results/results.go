// Package results reads the whole arcade's players and finished matches for an
// admin, a page at a time. It reads no seed and no move.
package results

import (
	"iter"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/account"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/ranking"
)

// pageRows is how many rows one query reads.
const pageRows = 100

// Store is what results are read from. Lists of headers leave out the unreadable.
type Store interface {
	// PlayersAfter lists players by name, whatever its letter case.
	PlayersAfter(after account.Player, limit int) ([]account.Player, error)
	// Endings lists the matches that ended after one and before a time, the first to end first.
	Endings(after match.Ending, before time.Time, limit int) ([]match.Ending, error)
	// HeadersBetween and PlayerHeadersBetween include both ends.
	HeadersBetween(first, last match.Ending) ([]match.Header, error)
	PlayerHeadersBetween(player string, first, last match.Ending) ([]match.Header, error)
	Finished(player string, after match.Ending, limit int) ([]match.Ending, error)
	Keys(player string) ([]account.Key, error)
	Tallies(player, scopePrefix string) ([]ranking.Tally, error)
	Ratings(player string) ([]ranking.Rating, error)
}

// Reader reads results.
type Reader struct {
	Store Store
	Games *engine.Catalog
	// Zone is where a day begins.
	Zone *time.Location
	Now  time.Time
	// AwaitTurn is called between queries, so that play goes on.
	AwaitTurn func() error
	Report    func(error) error
}

// Day returns the start of a date such as 2026-09-01, or the zero time for none.
func (r Reader) Day(date string) (time.Time, error) {
	if date == "" {
		return time.Time{}, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, date, r.Zone)
	if err != nil {
		return day, fault.Refuse(fault.Invalid, "A date is the year, month and day, as in 2026-09-01.")
	}
	return day, nil
}

// Match is a finished match.
type Match struct {
	// Match is empty for a daily whose day is still open: its id opens the record, and so the dice.
	Match string    `json:"match"`
	Ended time.Time `json:"ended"`
	Game  string    `json:"game"`
	// Options has the house rules, if there are any.
	Options map[string]int   `json:"options,omitempty"`
	Kind    match.Kind       `json:"kind"`
	Daily   string           `json:"daily,omitempty"`
	Ruling  match.Ruling     `json:"ruling,omitempty"`
	Seats   []match.SeatView `json:"seats"`
	Scores  []int            `json:"scores"`
	Winners []int            `json:"winners"`
}

// Matches yields pages of the matches that ended at or after a time, oldest first.
func (r Reader) Matches(since time.Time) iter.Seq2[[]Match, error] {
	return func(yield func([]Match, error) bool) {
		for after := (match.Ending{At: since}); ; {
			endings, err := r.Store.Endings(after, r.Now.Add(time.Millisecond), pageRows)
			if err == nil && len(endings) == 0 {
				return
			}
			var headers []match.Header
			if err == nil {
				after = endings[len(endings)-1]
				headers, err = r.Store.HeadersBetween(endings[0], after)
			}
			page := make([]Match, len(headers))
			for i := range headers {
				page[i] = r.match(&headers[i])
			}
			if err = r.afterQuery(err); !yield(page, err) || err != nil {
				return
			}
		}
	}
}

func (r Reader) match(h *match.Header) Match {
	s := h.Summary(match.Owner{})
	if h.Daily != "" && r.Now.Before(h.DailyCloses) {
		s.Match = ""
	}
	return Match{s.Match, s.Ended, s.Game, s.Options, s.Kind, s.Daily, s.Ruling, s.Seats, s.Scores, s.Winners}
}

// afterQuery reports a query's failure, or else waits for the next turn.
func (r Reader) afterQuery(err error) error {
	if err != nil {
		return r.Report(err)
	}
	return r.AwaitTurn()
}
