package hall

import "time"

// merge retires one player in favour of another, and uses up the link. It
// moves what is in use and is limited in number. The rest follows in batches.
func merge(tx Tx, from, into Player, now time.Time) error {
	keys, err := tx.Keys(from.ID)
	if err != nil {
		return err
	}
	for _, key := range keys {
		key.Player = into.ID
		if err := tx.PutKey(key); err != nil {
			return err
		}
	}
	held, err := tx.HeldSeats(from.ID)
	if err != nil {
		return err
	}
	for _, seat := range held {
		if err := tx.MoveSeats(seat.Match, from.ID, into.ID); err != nil {
			return err
		}
	}
	if err := retire(tx, from, into.ID, into.Name, now); err != nil {
		return err
	}
	for _, scope := range append(openScopes(now), versusScope) {
		if _, err := moveTallies(tx, from.ID, into.ID, scope); err != nil {
			return err
		}
	}
	if err := mergeRatings(tx, from.ID, into.ID, now); err != nil {
		return err
	}
	into.Hidden = into.Hidden || from.Hidden
	if err := tx.PutPlayer(into); err != nil {
		return err
	}
	if err := tx.DeleteLink(into.ID); err != nil {
		return err
	}
	return rankAnew(tx, into.ID, now)
}

// mergeRatings keeps the surer of two ratings, since they cannot be added up.
func mergeRatings(tx Tx, from, into string, now time.Time) error {
	mine, err := tx.Ratings(from)
	if err != nil {
		return err
	}
	theirs, err := tx.Ratings(into)
	if err != nil {
		return err
	}
	for _, r := range mine {
		r.Player = into
		if other, found := findRating(theirs, TallyKey{Game: r.Game, Bot: r.Bot}, now); found && other.Deviation <= r.at(now).Deviation {
			continue
		}
		if err := tx.PutRating(r); err != nil {
			return err
		}
	}
	return nil
}
