package tournament

import (
	"cmp"
	"slices"

	"arcade.example/arcade/internal/fault"
)

// CheckMerge refuses to link two players who are in the same open tournament, or in too many between them.
func CheckMerge(r Reader, from, into string) error {
	mine, myErr := r.Entries(from, true)
	theirs, theirErr := r.Entries(into, true)
	myOwn, myOwnErr := r.CreatedBy(from, true)
	theirOwn, theirOwnErr := r.CreatedBy(into, true)
	if err := cmp.Or(myErr, theirErr, myOwnErr, theirOwnErr); err != nil {
		return err
	}
	for _, e := range mine {
		if slices.ContainsFunc(theirs, func(other Entrant) bool { return other.Tournament == e.Tournament }) {
			return fault.Refuse(fault.Forbidden, "Both keys are in tournament %s. Link them once it is over.", e.Tournament)
		}
	}
	switch {
	case len(mine)+len(theirs) > maxEntered:
		return fault.Refuse(fault.TooMany, "Together you are in more than %d tournaments that are not over. Leave one that has not started, or wait.", maxEntered)
	// An admin may be past the limit already, and can still link a key that has created none.
	case len(myOwn) > 0 && len(theirOwn) > 0 && len(myOwn)+len(theirOwn) > maxCreated:
		return fault.Refuse(fault.TooMany, "Together you have more than %d tournaments that are not over. Stop one first.", maxCreated)
	}
	return nil
}

// ClearSome passes some of a retired player's rows to their heir. With none, their results stay
// under no name, and they give up their place in any tournament that has not started.
func ClearSome(tx Tx, player, heir string, limit int) (more bool, err error) {
	if heir == "" {
		if err := leaveWaiting(tx, player); err != nil {
			return true, err
		}
	}
	rows, err := tx.MoveEntries(player, heir, limit)
	return rows >= limit, err
}

func leaveWaiting(tx Tx, player string) error {
	entries, err := tx.Entries(player, true)
	if err != nil {
		return err
	}
	for _, e := range entries {
		t, err := tx.Tournament(e.Tournament)
		if err == nil && t.Status == Waiting {
			err = tx.DeleteEntrant(t.Code, e.Number)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
