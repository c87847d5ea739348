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
		if _, err := leaveWaiting(tx, player); err != nil {
			return true, err
		}
	}
	rows, err := tx.MoveEntries(player, heir, limit)
	return rows >= limit, err
}

// Withdraw gives up a player's places in the tournaments that have not started.
func (s *Service) Withdraw(player string) error {
	entries, err := s.config.Store.Entries(player, true)
	if err != nil || len(entries) == 0 {
		return err
	}
	var left []Tournament
	err = s.config.Update(func(tx Tx) (err error) {
		left, err = leaveWaiting(tx, player)
		return err
	})
	for _, t := range left {
		s.tell(t)
	}
	return err
}

// WaitingPlayers lists those who have a place in a tournament that has not started.
func (s *Service) WaitingPlayers() (players []string, err error) {
	open, err := s.config.Store.OpenTournaments()
	if err != nil {
		return nil, err
	}
	for _, t := range open {
		if t.Status != Waiting {
			continue
		}
		all, err := s.config.Store.Entrants(t.Code)
		if err != nil {
			return nil, err
		}
		for _, e := range all {
			players = append(players, e.Player)
		}
	}
	return players, nil
}

func leaveWaiting(tx Tx, player string) (left []Tournament, err error) {
	entries, err := tx.Entries(player, true)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		t, err := tx.Tournament(e.Tournament)
		if err != nil {
			return nil, err
		}
		if t.Status != Waiting {
			continue
		}
		if err := tx.DeleteEntrant(t.Code, e.Number); err != nil {
			return nil, err
		}
		left = append(left, t)
	}
	return left, nil
}
