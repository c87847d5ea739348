package results

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
)

// Player is a player's results, coached and bot matches too.
type Player struct {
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

// Players yields pages of every player by name, with their results in a period.
// For all time they come from tallies, which count pruned matches too.
func (r Reader) Players(period Period) iter.Seq2[[]Player, error] {
	return func(yield func([]Player, error) bool) {
		for after := (account.Player{}); ; {
			players, err := r.Store.PlayersAfter(after, pageRows)
			if err = r.Report(err); err == nil && len(players) == 0 {
				return
			}
			page := make([]Player, len(players))
			for i := 0; i < len(players) && err == nil; i++ {
				after = players[i]
				page[i], err = r.player(after, period)
			}
			if !yield(page, err) || err != nil {
				return
			}
		}
	}
}

func (r Reader) player(stored account.Player, period Period) (Player, error) {
	p := Player{Name: stored.Name, Roster: stored.Roster, Fingerprints: []string{}}
	tallies, err := r.tallies(stored.ID, period)
	if err != nil {
		return p, err
	}
	keys, keysErr := r.Store.Keys(stored.ID)
	ratings, ratingsErr := r.Store.Ratings(stored.ID)
	latest, err := r.Store.Finished(stored.ID, period.end(), 1)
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
	p.Games = ranking.Records(r.Games, tallies, ratings, r.Now)
	return p, r.afterQuery(cmp.Or(keysErr, ratingsErr, err))
}

func (r Reader) tallies(player string, period Period) ([]ranking.Tally, error) {
	if period.From.IsZero() {
		tallies, err := r.Store.Tallies(player, ranking.RecordScope)
		return tallies, r.Report(err)
	}
	var sums []ranking.Tally
	for oldest := period.end(); ; {
		page, err := r.Store.Finished(player, oldest, pageRows)
		page = slices.DeleteFunc(page, func(e match.Ending) bool { return e.At.Before(period.From) })
		if len(page) == 0 {
			return sums, r.Report(err)
		}
		oldest = page[len(page)-1]
		headers, err := r.Store.PlayerHeadersBetween(player, oldest, page[0])
		if err := r.afterQuery(err); err != nil {
			return nil, err
		}
		for i := range headers {
			sums, err = r.addSeats(sums, &headers[i], player)
			if err != nil {
				return nil, err
			}
		}
	}
}

// addSeats counts each of a player's seats in a match: after a merge they may have two.
func (r Reader) addSeats(sums []ranking.Tally, h *match.Header, player string) ([]ranking.Tally, error) {
	for i, seat := range h.Seats {
		if seat.Player != player {
			continue
		}
		counts, err := r.countsFor(h, i)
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

// countsFor is Match.CountsFor. Only a void table needs its moves read, to see who played on.
func (r Reader) countsFor(h *match.Header, seat int) (bool, error) {
	if !h.Void() {
		return true, nil
	}
	m, err := r.Store.Match(h.ID)
	if errors.Is(err, fault.ErrMissing) || errors.Is(err, fault.ErrUnreadable) {
		return false, nil
	}
	if err := r.afterQuery(err); err != nil {
		return false, err
	}
	return m.CountsFor(seat), nil
}
