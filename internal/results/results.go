// Package results reads the whole arcade's players and finished matches for an
// admin, a page at a time. It reads no seed and no move.
package results

import (
	"iter"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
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
	Match(id string) (*match.Match, error)
	Finished(player string, after match.Ending, limit int) ([]match.Ending, error)
	Keys(player string) ([]account.Key, error)
	Tallies(player, scopePrefix string) ([]ranking.Tally, error)
	Ratings(player string) ([]ranking.Rating, error)
	ranking.SeasonReader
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

// Match is a finished match.
type Match struct {
	// Match is empty for a daily whose day is still open: its id opens the record, and so the dice.
	Match string    `json:"match"`
	Ended time.Time `json:"ended"`
	Game  string    `json:"game"`
	// Options has the house rules, if there are any.
	Options map[string]int `json:"options,omitempty"`
	Kind    match.Kind     `json:"kind"`
	Daily   string         `json:"daily,omitempty"`
	// Tournament is the code of the one that it was part of, private or not.
	Tournament string           `json:"tournament,omitempty"`
	Ruling     match.Ruling     `json:"ruling,omitempty"`
	Seats      []match.SeatView `json:"seats"`
	Scores     []int            `json:"scores"`
	Winners    []int            `json:"winners"`
}

// Matches yields pages of the matches that ended in a period, oldest first.
func (r Reader) Matches(period Period) iter.Seq2[[]Match, error] {
	return func(yield func([]Match, error) bool) {
		for after := (match.Ending{At: period.From}); ; {
			endings, err := r.Store.Endings(after, period.Before, pageRows)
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
	return Match{
		Match: s.Match, Ended: s.Ended, Game: s.Game, Options: s.Options, Kind: s.Kind, Daily: s.Daily,
		Tournament: h.Tournament, Ruling: s.Ruling, Seats: s.Seats, Scores: s.Scores, Winners: s.Winners,
	}
}

// afterQuery reports a query's failure, or else waits for the next turn.
func (r Reader) afterQuery(err error) error {
	if err != nil {
		return r.Report(err)
	}
	return r.AwaitTurn()
}
