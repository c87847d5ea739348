package hall

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/daily"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/hall/tournament"
	"arcade.example/arcade/internal/moderation"
)

// batchRows is how many of a retired player's rows one transaction moves or deletes.
const batchRows = 50

// belongings is a transaction as accounts and admins see it: the store's, and
// what becomes of a player's seats and results when they are linked or deleted.
type belongings struct {
	Tx
	hall *Hall
}

func (h *Hall) accountUpdate(store Store) account.Update {
	return func(change func(account.Tx) error) error {
		return store.Update(func(tx Tx) error { return change(belongings{tx, h}) })
	}
}

// checks is the part of belongings that only reads.
type checks struct {
	Reader
	hall *Hall
}

func (b belongings) CheckUnbanned(player account.Player) error {
	return checks{b.Tx, b.hall}.CheckUnbanned(player)
}

func (b belongings) CheckMerge(from, into account.Player) (int, error) {
	return checks{b.Tx, b.hall}.CheckMerge(from, into)
}

func (c checks) CheckUnbanned(player account.Player) error {
	banned, err := moderation.IsBanned(c, player.ID, c.hall.now())
	if banned {
		return fault.Refuse(fault.Forbidden, "%s is banned.", player.Name)
	}
	return err
}

func (c checks) CheckMerge(from, into account.Player) (matches int, err error) {
	if err := social.CheckMerge(c, from.ID, into.ID); err != nil {
		return 0, err
	}
	if err := tournament.CheckMerge(c, from.ID, into.ID); err != nil {
		return 0, err
	}
	if err := c.checkMergedSeats(from, into); err != nil {
		return 0, err
	}
	return ranking.Played(c, from.ID)
}

// checkMergedSeats keeps a table's result, and the rating that it moves, with the player who sat down.
func (c checks) checkMergedSeats(from, into account.Player) error {
	mine, err := c.HeldSeats(from.ID)
	if err != nil {
		return err
	}
	theirs, err := c.HeldSeats(into.ID)
	if err != nil {
		return err
	}
	stillPlays := func(player account.Player) error {
		return fault.Refuse(fault.Forbidden, "%s has a table in play. A match counts for whoever sat down to it, so finish that first.", player.Name)
	}
	for _, seat := range mine {
		if slices.ContainsFunc(theirs, func(s match.HeldSeat) bool { return s.Match == seat.Match }) {
			return fault.Refuse(fault.Forbidden, "%s and %s sit at the same table. Finish that match first.", from.Name, into.Name)
		}
	}
	if slices.ContainsFunc(mine, match.HeldSeat.PlaysAtTable) {
		return stillPlays(from)
	}
	replacing, err := ranking.SurerRatings(c, from.ID, into.ID, c.hall.now())
	if err != nil {
		return err
	}
	for _, rating := range replacing {
		if slices.ContainsFunc(theirs, func(s match.HeldSeat) bool { return s.PlaysAtTable() && s.Game.Name == rating.Game }) {
			return stillPlays(into)
		}
	}
	if len(mine) == 0 {
		return nil
	}
	return match.CountSeats(slices.Concat(mine, theirs)).CheckMerged()
}

func (b belongings) Merge(from, into string) error {
	held, err := b.HeldSeats(from)
	if err != nil {
		return err
	}
	if err := b.MarkLinked(from); err != nil {
		return err
	}
	for _, seat := range held {
		if err := b.MoveSeats(seat.Match, from, into); err != nil {
			return err
		}
	}
	if _, err := b.MoveEntries(from, into, batchRows); err != nil {
		return err
	}
	if err := b.MoveLines(from, into); err != nil {
		return err
	}
	if err := b.MoveLetters(from, into); err != nil {
		return err
	}
	// The latest tries go at once, so that the days still open give no second try.
	if _, err := daily.MoveSome(b, from, into, batchRows); err != nil {
		return err
	}
	if err := b.MarkKeys(into, b.hall.now()); err != nil {
		return err
	}
	if err := progress.Merge(b, from, into); err != nil {
		return err
	}
	return ranking.Merge(b, from, into, b.hall.now())
}

func (b belongings) Refresh(player string) error { return ranking.Refresh(b, player, b.hall.now()) }

func (b belongings) ClearSome(player account.Player) (more bool, err error) {
	now := b.hall.now()
	if more, err := social.ClearSome(b, player, batchRows); err != nil || more {
		return true, err
	}
	if rows, err := clearSeats(b, player, now); err != nil || rows >= batchRows {
		return true, err
	}
	if more, err := daily.MoveSome(b, player.ID, player.Heir, batchRows); err != nil || more {
		return true, err
	}
	if more, err := tournament.ClearSome(b, player.ID, player.Heir, batchRows); err != nil || more {
		return true, err
	}
	if err := progress.PassOn(b, player.ID, player.Heir); err != nil {
		return true, err
	}
	return ranking.ClearSome(b, player, batchRows, now)
}

func clearSeats(tx Tx, player account.Player, now time.Time) (int, error) {
	matches, err := tx.Finished(player.ID, match.Ending{}, batchRows)
	if err != nil {
		return 0, err
	}
	held, err := tx.HeldSeats(player.ID)
	if err != nil {
		return 0, err
	}
	for _, seat := range held {
		matches = append(matches, match.Ending{Match: seat.Match})
	}
	for _, m := range matches {
		if player.Heir == "" {
			err = tx.ForgetSeats(m.Match, player.ID, account.DeletedName, now.Add(match.GuestTableStay))
		} else {
			err = tx.MoveSeats(m.Match, player.ID, player.Heir)
		}
		if err != nil {
			return 0, err
		}
	}
	return len(matches), nil
}

func (b belongings) CloseTable(code string) (tell func(), err error) {
	var m match.Header
	// On PostgreSQL a move may get in between.
	for range maxConflicts {
		if m, err = headerByCode(b, code); err != nil {
			return nil, fault.OrMissing(err, "No table has that code.")
		}
		if m.Status == match.Over {
			return nil, fault.Refuse(fault.Forbidden, "That match is over.")
		}
		if err = deleteTable(b, m); !errors.Is(err, fault.ErrConflict) {
			break
		}
	}
	return func() { b.hall.tellClosed(m) }, err
}

// withdrawal returns what takes a player out of all their tables, waiting tournaments and conversations,
// at the cost of a store's meter.
func (h *Hall) withdrawal(store meteredStore) func(player string) error {
	return func(player string) error {
		held, err := store.HeldSeats(player)
		for _, seat := range held {
			failure := h.rooms.change(store, seat.Match, func(m *match.Match) error { return m.Withdraw(match.Owner{Player: player}, h.now()) })
			if !errors.Is(failure, fault.ErrMissing) && !errors.Is(failure, fault.ErrUnreadable) {
				err = cmp.Or(err, failure)
			}
		}
		// A deleted player has lost their name too.
		h.tellNameChanged(held)
		return errors.Join(err, h.tournaments.Withdraw(player), h.chat.Erase(player))
	}
}

func (h *Hall) tellRenamed(player string) error {
	held, err := h.store.HeldSeats(player)
	h.tellNameChanged(held)
	h.bus.Publish(linksTopic)
	// After a link they have more seats and letters.
	h.bus.Publish(seatsTopic(player))
	return err
}

// tellNameChanged has everyone read again the tables, lobby and boards that name the holder of some seats.
func (h *Hall) tellNameChanged(held []match.HeldSeat) {
	for _, seat := range held {
		h.bus.Publish(matchTopic(seat.Match))
	}
	h.bus.Publish(lobbyTopic)
	h.bus.Publish(ranking.Topic)
	h.bus.Publish(daily.Topic)
}
