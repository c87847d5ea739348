package hall

import (
	"errors"
	"strings"
)

// deletedName stands for a deleted player in their opponents' matches. It has
// brackets, so nobody can take it.
const deletedName = "(deleted)"

// account is a player's rows, without the finished matches.
type account struct {
	keys    []Key
	tallies []Tally
	ratings []Rating
	seats   []HeldSeat
}

func readAccount(r Reader, id, scopePrefix string) (a account, err error) {
	if id == "" {
		return a, nil
	}
	if a.keys, err = r.Keys(id); err != nil {
		return a, err
	}
	if a.tallies, err = r.Tallies(id, scopePrefix); err != nil {
		return a, err
	}
	if a.ratings, err = r.Ratings(id); err != nil {
		return a, err
	}
	a.seats, err = r.HeldSeats(id)
	return a, err
}

func (a account) played() (matches int) {
	for _, tally := range a.tallies {
		if strings.HasPrefix(tally.Scope, versusScope) {
			matches += tally.Played
		}
	}
	return matches
}

// DeleteMe resigns the player's tables and removes all that is stored about
// them. Their opponents keep their matches, against a deleted player.
func (v *Visit) DeleteMe() error {
	if v.Guest() {
		return needsKey()
	}
	if err := v.checkPresent(); err != nil {
		return err
	}
	h := v.hall
	var player Player
	var keys []Key
	err := v.store.Update(func(tx Tx) (err error) {
		if player, err = tx.PlayerByKey(v.Fingerprint()); err != nil {
			return err
		}
		// Deleting the player would lift their ban.
		if _, err := h.seatsOfActive(tx, player.ID); err != nil {
			return err
		}
		if keys, err = tx.Keys(player.ID); err != nil {
			return err
		}
		for _, key := range keys {
			if err := tx.DeleteKey(key.Fingerprint); err != nil {
				return err
			}
		}
		return retire(tx, player, "", deletedName, h.now())
	})
	if errors.Is(err, ErrMissing) {
		return nil
	} else if err != nil {
		return h.safe(err)
	}
	h.tellKeys(keys)
	v.clearRetired(player.ID)
	h.bus.publish(boardsTopic)
	h.bus.publish(clocksTopic)
	return nil
}
