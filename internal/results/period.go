package results

import (
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
)

// Period is when the matches that count ended. From is zero for all time.
type Period struct{ From, Before time.Time }

// Period is the time from a date such as 2026-09-01 on, and within a season. Either may be empty.
func (r Reader) Period(since, season string) (Period, error) {
	period := Period{Before: r.Now.Add(time.Millisecond)}
	if season != "" {
		seasons, err := r.Store.Seasons(fault.MaxRows)
		if err != nil {
			return period, r.Report(err)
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
		day, err := time.ParseInLocation(time.DateOnly, since, r.Zone)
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
