package hall

import (
	"errors"
	"time"
)

// A player who is linked into another, or deleted, may own any number of rows.
// So one transaction retires them, which is all that anyone sees, and many
// short ones then move or delete the rows. A restart carries on with those.

// retire takes a player off the boards and out of use. Their matches show name until they are cleared.
func retire(tx Tx, player Player, heir, name string, now time.Time) error {
	// No name's key has a space at its start.
	player.Retired, player.Heir, player.Name, player.NameKey = true, heir, name, " "+player.ID
	earlier, err := tx.Retired()
	if err != nil {
		return err
	}
	for _, p := range earlier {
		if p.Heir != player.ID {
			continue
		}
		p.Heir, p.Name = heir, name
		if err := tx.PutPlayer(p); err != nil {
			return err
		}
	}
	if err := tx.PutPlayer(player); err != nil {
		return err
	}
	if err := tx.DeleteLink(player.ID); err != nil {
		return err
	}
	return rankAnew(tx, player.ID, now)
}

// clearRetired finishes with a player whom the visit has retired. What it
// cannot finish is left to the hall.
func (v *Visit) clearRetired(id string) {
	if v.hall.clear(v.store, id, v.store.meter.AwaitTurn) != nil {
		v.hall.bus.deliver(retiredTopic)
	}
}

// clearAllRetired finishes what visits, or earlier runs, left undone.
func (h *Hall) clearAllRetired() (time.Time, error) {
	retired, err := h.store.Retired()
	for _, player := range retired {
		err = errors.Join(err, h.clear(h.store, player.ID, h.rest))
	}
	return time.Time{}, err
}

// rest leaves the writer to the players between two batches of the hall's own.
func (h *Hall) rest() error {
	select {
	case <-h.running.Done():
		return h.running.Err()
	case <-time.After(20 * time.Millisecond):
		return nil
	}
}

// clear empties and deletes a retired player. It calls pause between batches.
func (h *Hall) clear(store meteredStore, id string, pause func() error) error {
	// Only a deleted player still has seats in play.
	held, err := h.withdrawAll(store, id)
	if err != nil {
		return err
	}
	for {
		var gone bool
		err := store.Update(func(tx Tx) (err error) {
			gone, err = clearBatch(tx, id, h.now())
			return err
		})
		if err != nil {
			return err
		}
		if gone {
			h.tellMatches(held)
			return nil
		}
		if err := pause(); err != nil {
			return err
		}
	}
}

// clearBatch moves or deletes some of a retired player's rows, and the player after the last.
func clearBatch(tx Tx, id string, now time.Time) (gone bool, err error) {
	player, err := tx.Player(id)
	if errors.Is(err, ErrMissing) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	for _, clearSome := range []func() (int, error){
		func() (int, error) { return clearSeats(tx, player, now) },
		func() (int, error) { return moveTallies(tx, id, player.Heir, "") },
		func() (int, error) { return movePairs(tx, id, player.Heir, now) },
		func() (int, error) { return tx.DeleteStandings(id, batchRows) },
	} {
		if rows, err := clearSome(); err != nil || rows >= batchRows {
			return false, err
		}
	}
	return true, tx.DeletePlayer(id)
}

func clearSeats(tx Tx, player Player, now time.Time) (int, error) {
	matches, err := tx.Finished(player.ID, Ending{}, batchRows)
	if err != nil {
		return 0, err
	}
	held, err := tx.HeldSeats(player.ID)
	if err != nil {
		return 0, err
	}
	for _, seat := range held {
		matches = append(matches, Ending{Match: seat.Match})
	}
	for _, m := range matches {
		if player.Heir == "" {
			err = tx.ForgetSeats(m.Match, player.ID, deletedName, now.Add(guestTableStay))
		} else {
			err = tx.MoveSeats(m.Match, player.ID, player.Heir)
		}
		if err != nil {
			return 0, err
		}
	}
	return len(matches), nil
}

// moveTallies adds a batch of one player's tallies to an heir's, or drops them if there is none.
func moveTallies(tx Tx, from, heir, scopePrefix string) (int, error) {
	tallies, err := tx.TakeTallies(from, scopePrefix, batchRows)
	for _, tally := range tallies {
		if tally.Player = heir; heir != "" && err == nil {
			_, err = addTally(tx, tally)
		}
	}
	return len(tallies), err
}

// movePairs is moveTallies for today's matches with each opponent.
func movePairs(tx Tx, from, heir string, now time.Time) (int, error) {
	pairs, err := tx.TakePairs(from, batchRows)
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
