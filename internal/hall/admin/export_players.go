package admin

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/hall/table/stored"
)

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
			if err = a.Report(err); err == nil && len(players) == 0 {
				return
			}
			page := make([]PlayerResults, len(players))
			for i := 0; i < len(players) && err == nil; i++ {
				after = players[i]
				page[i], err = a.player(after, period)
			}
			if !yield(page, err) || err != nil {
				return
			}
		}
	}
}

func (a *Admin) player(player account.Player, period Period) (PlayerResults, error) {
	p := PlayerResults{Name: player.Name, Roster: player.Roster, Fingerprints: []string{}}
	tallies, err := a.tallies(player.ID, period)
	if err != nil {
		return p, err
	}
	keys, keysErr := account.KeysOf(a.DB, player.ID)
	ratings, ratingsErr := ranking.RatingsOf(a.DB, player.ID)
	latest, err := stored.Finished(a.DB, player.ID, period.end(), 1)
	for _, key := range keys {
		p.Fingerprints = append(p.Fingerprints, key.Fingerprint)
	}
	for _, ending := range latest {
		p.LastPlayed = ending.At
	}
	for _, tally := range tallies {
		if p.Score = p.Plus(tally); tally.Bot {
			p.AsBot = p.AsBot.Plus(tally)
		}
	}
	p.Games = ranking.Records(a.Games, tallies, ratings, a.Now())
	return p, a.afterQuery(cmp.Or(keysErr, ratingsErr, err))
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

// countsFor is MatchResult.CountsFor. Only a void table needs its moves read, to see who played on.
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
