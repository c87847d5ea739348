package table

import (
	"errors"
	"slices"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table/stored"
)

// Hooks is what becomes of a player's seats and letters.
func (s *Service) Hooks() Hooks { return hooks{Service: s} }

type hooks struct {
	NoHooks
	*Service
}

// CheckMerge keeps a table's result with the player who sat down, and the two within one player's limits.
func (h hooks) CheckMerge(r db.Reader, m *account.Merger) error {
	mine, err := h.Stored.HeldSeats(r, m.From.ID)
	if err != nil || len(mine) == 0 {
		return err
	}
	theirs, err := h.Stored.HeldSeats(r, m.Into.ID)
	if err != nil {
		return err
	}
	for _, seat := range mine {
		if slices.ContainsFunc(theirs, func(s match.HeldSeat) bool { return s.Match == seat.Match }) {
			return fault.Refuse(fault.Forbidden, "%s and %s sit at the same table. Finish that match first.", m.From.Name, m.Into.Name)
		}
	}
	if slices.ContainsFunc(mine, match.HeldSeat.PlaysAtTable) {
		return StillPlays(m.From)
	}
	return match.CountSeats(slices.Concat(mine, theirs)).CheckMerged()
}

// StillPlays refuses a link because of a player's match.
func StillPlays(player account.Player) error {
	return fault.Refuse(fault.Forbidden, "%s has a table in play. A match counts for whoever sat down to it, so finish that first.", player.Name)
}

func (h hooks) Merge(tx *db.Tx, from, into string) error {
	held, err := h.Stored.HeldSeats(tx, from)
	if err != nil {
		return err
	}
	if err := stored.MarkLinked(tx, from); err != nil {
		return err
	}
	for _, seat := range held {
		if err := stored.MoveSeats(tx, seat.Match, from, into); err != nil {
			return err
		}
	}
	if err := tx.Exec(`UPDATE letters SET sender = $2 WHERE sender = $1`, from, into); err != nil {
		return err
	}
	return tx.Exec(`UPDATE letters SET player = $2 WHERE player = $1 AND match_id NOT IN (SELECT match_id FROM letters WHERE player = $2)`,
		from, into)
}

func (h hooks) Clear(tx *db.Tx, retired account.Player) (more bool, err error) {
	matches, err := stored.Finished(tx, retired.ID, match.Ending{}, account.BatchRows)
	if err != nil {
		return false, err
	}
	held, err := h.Stored.HeldSeats(tx, retired.ID)
	if err != nil {
		return false, err
	}
	for _, seat := range held {
		matches = append(matches, match.Ending{Match: seat.Match})
	}
	for _, m := range matches {
		if retired.Heir == "" {
			err = stored.ForgetSeats(tx, m.Match, retired.ID, account.DeletedName, h.Now().Add(match.GuestTableStay))
		} else {
			err = stored.MoveSeats(tx, m.Match, retired.ID, retired.Heir)
		}
		if err != nil {
			return false, err
		}
	}
	return len(matches) >= account.BatchRows, nil
}

// Export leaves the matches to Matches.Export, for there may be very many.
func (hooks) Export(r db.Reader, player string) ([]account.Section, error) {
	letters, err := readLetters(r, player)
	return []account.Section{account.List("inbox", letters)}, err
}

func (h hooks) Withdraw(payer *account.Caller, player string) error {
	held, err := h.Stored.HeldSeats(payer.DB, player)
	if err != nil {
		return err
	}
	var failures []error
	for _, seat := range held {
		err := h.rooms.change(payer, seat.Match, func(m *match.Match) error { return m.Withdraw(match.Owner{Player: player}, h.Now()) })
		if !IsGone(err) {
			failures = append(failures, err)
		}
		// A deleted player has lost their name too.
		h.Bus.Publish(matchTopic(seat.Match))
	}
	return errors.Join(failures...)
}

func (h hooks) Renamed(player string) error {
	held, err := h.Stored.HeldSeats(h.DB, player)
	for _, seat := range held {
		h.Bus.Publish(matchTopic(seat.Match))
	}
	// After a link they have more seats and letters.
	h.Bus.Publish(seatsTopic(player))
	return err
}

// Settle leaves a letter for each player who was not there at the end.
func (hooks) Settle(result *Result) func(*db.Tx) error {
	return func(tx *db.Tx) error {
		for _, player := range result.absent {
			if err := sendLetter(tx, Finished, &result.Header, player, "", result.Ended); err != nil {
				return err
			}
		}
		return nil
	}
}
