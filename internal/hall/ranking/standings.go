package ranking

import (
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
)

// rank brings a player's standings up to date with some of their board tallies.
func rank(tx *db.Tx, id string, tallies []Tally, now time.Time) error {
	player, err := account.ByID(tx, id)
	if errors.Is(err, fault.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	var ratings []Rating
	if slices.ContainsFunc(tallies, Rated.covers) {
		if ratings, err = RatingsOf(tx, id); err != nil {
			return err
		}
	}
	for _, tally := range tallies {
		r, _ := findRating(ratings, tally.TallyKey, now)
		for _, measure := range Measures() {
			if !measure.covers(tally) {
				continue
			}
			board := boardName(measure, tally.TallyKey)
			if score, ranked := measure.score(tally, r); ranked && !player.Hidden && !player.Retired {
				standing := Standing{Board: board, Player: id, Score: score, Played: tally.Played, Wins: tally.Wins}
				if measure == Best {
					standing.Played, standing.Wins = tally.Alone, 0
				}
				err = putStanding(tx, standing)
			} else {
				err = deleteStanding(tx, board, id)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// openScopes names the boards that can still be looked at. The last stands for every season.
func openScopes(now time.Time) []string {
	return []string{AllTime.scope(now), ThisWeek.scope(now), seasonScope}
}

// refresh brings a player's standings on the open boards up to date.
func refresh(tx *db.Tx, id string, now time.Time) error {
	for _, scope := range openScopes(now) {
		tallies, err := TalliesOf(tx, id, scope)
		if err != nil {
			return err
		}
		if err := rank(tx, id, tallies, now); err != nil {
			return err
		}
	}
	return nil
}
