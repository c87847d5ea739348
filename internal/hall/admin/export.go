package admin

import (
	"iter"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/table"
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
			if err != nil {
				yield(nil, a.Report(err))
				return
			}
			if len(endings) == 0 {
				return
			}
			after = endings[len(endings)-1]
			headers, err := a.service.tables.Stored.HeadersBetween(a.DB, endings[0], after)
			page := make([]MatchResult, len(headers))
			for i := range headers {
				page[i] = a.matchResult(&headers[i])
			}
			err = a.afterQuery(err)
			if !yield(page, err) || err != nil {
				return
			}
		}
	}
}

func (a *Admin) matchResult(h *match.Header) MatchResult {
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

// PlayerResults is a player's results, coached and bot matches too.
type PlayerResults struct {
	Name string `json:"name"`
	ranking.Score
	// AsBot is the part of Score that a program played.
	AsBot ranking.Score `json:"as_bot"`
	// Games has every game, by name. Its ratings are today's.
	Games        map[string]ranking.GameRecord `json:"games"`
	LastPlayed   time.Time                     `json:"last_played,omitzero"`
	Roster       account.RosterState           `json:"roster,omitempty"`
	Fingerprints []string                      `json:"fingerprints"`
}

// ExportPlayers yields pages of every player by name, with their results in a period.
// For all time they come from tallies, which count pruned matches too.
func (a *Admin) ExportPlayers(period Period) iter.Seq2[[]PlayerResults, error] {
	return func(yield func([]PlayerResults, error) bool) {
		for after := (account.Player{}); ; {
			players, err := account.PageAfter(a.DB, after, pageRows)
			err = a.Report(err)
			if err == nil && len(players) == 0 {
				return
			}
			page := make([]PlayerResults, len(players))
			for i := 0; i < len(players) && err == nil; i++ {
				after = players[i]
				page[i], err = a.playerResults(after, period)
			}
			if !yield(page, err) || err != nil {
				return
			}
		}
	}
}

func (a *Admin) playerResults(player account.Player, period Period) (PlayerResults, error) {
	p := PlayerResults{Name: player.Name, Roster: player.Roster, Fingerprints: []string{}}
	tallies, err := a.tallies(player.ID, period)
	if err != nil {
		return p, err
	}
	keys, err := account.KeysOf(a.DB, player.ID)
	if err != nil {
		return p, a.Report(err)
	}
	ratings, err := ranking.RatingsOf(a.DB, player.ID)
	if err != nil {
		return p, a.Report(err)
	}
	latest, err := stored.Finished(a.DB, player.ID, period.end(), 1)
	for _, key := range keys {
		p.Fingerprints = append(p.Fingerprints, key.Fingerprint)
	}
	for _, ending := range latest {
		p.LastPlayed = ending.At
	}
	for _, tally := range tallies {
		p.Score = p.Plus(tally)
		if tally.Bot {
			p.AsBot = p.AsBot.Plus(tally)
		}
	}
	p.Games = ranking.Records(a.Games, tallies, ratings, a.Now())
	return p, a.afterQuery(err)
}

func (a *Admin) tallies(player string, period Period) ([]ranking.Tally, error) {
	if period.From.IsZero() {
		tallies, err := ranking.TalliesOf(a.DB, player, ranking.RecordScope)
		return tallies, a.Report(err)
	}
	var sums []ranking.Tally
	for oldest := period.end(); ; {
		page, err := stored.Finished(a.DB, player, oldest, pageRows)
		page = slices.DeleteFunc(page, func(e match.Ending) bool { return e.At.Before(period.From) })
		if len(page) == 0 {
			return sums, a.Report(err)
		}
		oldest = page[len(page)-1]
		headers, err := a.service.tables.Stored.PlayerHeadersBetween(a.DB, player, oldest, page[0])
		if err := a.afterQuery(err); err != nil {
			return nil, err
		}
		for i := range headers {
			sums, err = a.addSeats(sums, &headers[i], player)
			if err != nil {
				return nil, err
			}
		}
	}
}

// addSeats counts each of a player's seats in a match: after a merge they may have two.
func (a *Admin) addSeats(sums []ranking.Tally, h *match.Header, player string) ([]ranking.Tally, error) {
	for i, seat := range h.Seats {
		if seat.Player != player {
			continue
		}
		counts, err := a.countsFor(h, i)
		if err != nil {
			return nil, err
		}
		if !counts {
			continue
		}
		tally := ranking.TallyOf(h, i)
		if at := slices.IndexFunc(sums, func(t ranking.Tally) bool { return t.TallyKey == tally.TallyKey }); at >= 0 {
			sums[at] = sums[at].Plus(tally)
		} else {
			sums = append(sums, tally)
		}
	}
	return sums, nil
}

// countsFor is match.Match.CountsFor for a header. Only a void table needs its moves read, to see who played on.
func (a *Admin) countsFor(h *match.Header, seat int) (bool, error) {
	if !h.Void() {
		return true, nil
	}
	m, err := a.service.tables.Read(a.DB, h.ID)
	if table.IsGone(err) {
		return false, nil
	}
	if err := a.afterQuery(err); err != nil {
		return false, err
	}
	return m.CountsFor(seat), nil
}
