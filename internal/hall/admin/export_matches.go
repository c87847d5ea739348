package admin

import (
	"iter"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/table/stored"
)

// pageRows is how many rows one query reads.
const pageRows = 100

// Period is when the matches that count ended. From is zero for all time.
type Period struct{ From, Before time.Time }

// Period is the time from a date such as 2026-09-01 on, and within a season. Either may be empty.
func (a *Admin) Period(since, season string) (Period, error) {
	period := Period{Before: a.Now().Add(time.Millisecond)}
	if season != "" {
		seasons, err := ranking.ReadSeasons(a.DB, fault.MaxRows)
		if err != nil {
			return period, a.Report(err)
		}
		name := ranking.SeasonName(season)
		at := slices.IndexFunc(seasons, func(s ranking.Season) bool { return strings.EqualFold(s.Name, name) })
		if at < 0 {
			return period, fault.Refuse(fault.NotFound, "No season has that name. admin season lists them.")
		}
		period.From = seasons[at].Started
		if at > 0 {
			period.Before = seasons[at-1].Started
		}
	}
	if since != "" {
		day, err := time.ParseInLocation(time.DateOnly, since, a.Zone)
		if err != nil {
			return period, fault.Refuse(fault.Invalid, "A date is the year, month and day, as in 2026-09-01.")
		}
		if day.After(period.From) {
			period.From = day
		}
	}
	return period, nil
}

// end sorts after every match of the period and before all later ones, for a space sorts before any id.
func (p Period) end() match.Ending { return match.Ending{At: p.Before, Match: " "} }

// MatchResult is a finished match.
type MatchResult struct {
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

// ExportMatches yields pages of the matches that ended in a period, oldest first.
func (a *Admin) ExportMatches(period Period) iter.Seq2[[]MatchResult, error] {
	return func(yield func([]MatchResult, error) bool) {
		for after := (match.Ending{At: period.From}); ; {
			endings, err := stored.Endings(a.DB, after, period.Before, pageRows)
			if err == nil && len(endings) == 0 {
				return
			}
			var headers []match.Header
			if err == nil {
				after = endings[len(endings)-1]
				headers, err = a.service.tables.Stored.HeadersBetween(a.DB, endings[0], after)
			}
			page := make([]MatchResult, len(headers))
			for i := range headers {
				page[i] = a.match(&headers[i])
			}
			if err = a.afterQuery(err); !yield(page, err) || err != nil {
				return
			}
		}
	}
}

func (a *Admin) match(h *match.Header) MatchResult {
	s := h.Summary(match.Owner{})
	if h.Daily != "" && a.Now().Before(h.DailyCloses) {
		s.Match = ""
	}
	return MatchResult{
		Match: s.Match, Ended: s.Ended, Game: s.Game, Options: s.Options, Kind: s.Kind, Daily: s.Daily,
		Tournament: h.Tournament, Ruling: s.Ruling, Seats: s.Seats, Scores: s.Scores, Winners: s.Winners,
	}
}

// afterQuery reports a query's failure, or else waits for the next turn.
func (a *Admin) afterQuery(err error) error {
	if err != nil {
		return a.Report(err)
	}
	return a.Meter.AwaitTurn()
}
