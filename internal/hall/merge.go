package hall

// merge moves all that one player has to another, and uses up the link.
func merge(tx Tx, from, into Player) error {
	old, err := readAccount(tx, from.ID)
	if err != nil {
		return err
	}
	for _, key := range old.keys {
		key.Player = into.ID
		if err := tx.PutKey(key); err != nil {
			return err
		}
	}
	for _, tally := range old.tallies {
		tally.Player = into.ID
		if _, err := addTally(tx, tally); err != nil {
			return err
		}
	}
	if err := mergeRatings(tx, old.ratings, into.ID); err != nil {
		return err
	}
	if err := tx.CopyPairs(from.ID, into.ID); err != nil {
		return err
	}
	if err := tx.MoveSeats(from.ID, into.ID); err != nil {
		return err
	}
	if err := tx.DeletePlayer(from.ID); err != nil {
		return err
	}
	into.Hidden = into.Hidden || from.Hidden
	if err := tx.PutPlayer(into); err != nil {
		return err
	}
	if err := tx.DeleteLink(into.ID); err != nil {
		return err
	}
	return rankAnew(tx, into.ID)
}

// mergeRatings keeps the surer of two ratings, since they cannot be added up.
func mergeRatings(tx Tx, ratings []Rating, into string) error {
	theirs, err := tx.Ratings(into)
	if err != nil {
		return err
	}
	for _, r := range ratings {
		r.Player = into
		if other, found := findRating(theirs, TallyKey{Game: r.Game, Bot: r.Bot}); found && other.Deviation <= r.Deviation {
			continue
		}
		if err := tx.PutRating(r); err != nil {
			return err
		}
	}
	return nil
}
