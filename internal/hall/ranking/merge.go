package ranking

import (
	"slices"
	"time"

	"arcade.example/arcade/internal/hall/account"
)

// Played counts a player's finished matches.
func Played(r Reader, player string) (matches int, err error) {
	tallies, err := r.Tallies(player, versusScope)
	for _, tally := range tallies {
		matches += tally.Played + tally.Alone
	}
	return matches, err
}

// mergeLimit is far above the number of tallies that one scope, or all the seasons, can have.
const mergeLimit = 100 * maxSeasons

// Merge adds one player's record, and their places on the open boards, to another's.
func Merge(tx Tx, from, into string, now time.Time) error {
	for _, scope := range append(openScopes(now), versusScope) {
		if _, err := moveTallies(tx, from, into, scope, mergeLimit); err != nil {
			return err
		}
	}
	if err := mergeRatings(tx, from, into, now); err != nil {
		return err
	}
	return Refresh(tx, into, now)
}

// mergeRatings keeps the surer of two ratings, since they cannot be added up.
func mergeRatings(tx Tx, from, into string, now time.Time) error {
	surer, err := SurerRatings(tx, from, into, now)
	if err != nil {
		return err
	}
	for _, r := range surer {
		r.Player = into
		if err := tx.PutRating(r); err != nil {
			return err
		}
	}
	return nil
}

// SurerRatings lists the ratings of one player that a merge would give to another.
func SurerRatings(r Reader, from, into string, now time.Time) ([]Rating, error) {
	mine, err := r.Ratings(from)
	if err != nil {
		return nil, err
	}
	theirs, err := r.Ratings(into)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(mine, func(rating Rating) bool {
		other, found := findRating(theirs, TallyKey{Game: rating.Game, Bot: rating.Bot}, now)
		return found && other.Deviation <= rating.at(now).Deviation
	}), nil
}

// ClearSome gives a batch of a retired player's rows to their heir, or deletes it if they have none.
func ClearSome(tx Tx, player account.Player, limit int, now time.Time) (more bool, err error) {
	if rows, err := moveTallies(tx, player.ID, player.Heir, "", limit); err != nil || rows == limit {
		return true, err
	}
	if rows, err := movePairs(tx, player.ID, player.Heir, limit, now); err != nil || rows == limit {
		return true, err
	}
	rows, err := tx.DeleteStandings(player.ID, limit)
	return rows == limit, err
}

// moveTallies adds a batch of one player's tallies to an heir's, or drops them if there is none.
func moveTallies(tx Tx, from, heir, scopePrefix string, limit int) (int, error) {
	tallies, err := tx.TakeTallies(from, scopePrefix, limit)
	for _, tally := range tallies {
		if tally.Player = heir; heir != "" && err == nil {
			_, err = addTally(tx, tally)
		}
	}
	return len(tallies), err
}

// movePairs is moveTallies for today's matches with each opponent.
func movePairs(tx Tx, from, heir string, limit int, now time.Time) (int, error) {
	pairs, err := tx.TakePairs(from, limit)
	for _, pair := range pairs {
		if err != nil || heir == "" || pair.Day != day(now) || pair.A == heir || pair.B == heir {
			continue
		}
		if pair.A == from {
			pair.A = heir
		}
		if pair.B == from {
			pair.B = heir
		}
		_, err = tx.AddPair(pair)
	}
	return len(pairs), err
}
