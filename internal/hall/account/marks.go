package account

import "arcade.example/arcade/internal/fault"

// A mute, a hiding, a ban and other people's blocks are marks. They stay with a
// key that leaves its player: it gets a new player who has nothing but the marks.
// Admins and blockers lift them there, and a link or a roster passes them on.

// marked says that anything would be lifted if the player's keys became a newcomer's.
func (r *Registry) marked(tx Tx, player Player) (bool, error) {
	if player.Hidden || player.CheckUnmuted(r.Now()) != nil {
		return true, nil
	}
	err := tx.CheckUnbanned(player)
	if fault.CodeOf(err) != "" {
		return true, nil
	} else if err != nil {
		return false, err
	}
	return tx.IsBlocked(player.ID)
}

// releaseKeys takes keys from a player. It returns the new player who then has
// them, who has no ID if there was no mark to keep.
func (r *Registry) releaseKeys(tx Tx, from Player, keys []Key) (Player, error) {
	for _, key := range keys {
		if err := tx.DeleteKey(key.Fingerprint); err != nil {
			return Player{}, err
		}
	}
	marked, err := r.marked(tx, from)
	if err != nil || !marked || len(keys) == 0 {
		return Player{}, err
	}
	successor, err := newcomer(tx, keys[0].Fingerprint)
	if err != nil {
		return Player{}, err
	}
	return r.addSuccessor(tx, from, successor, keys)
}

// addSuccessor stores a new player with some keys, and with the mute and the hiding of another.
func (r *Registry) addSuccessor(tx Tx, from, successor Player, keys []Key) (Player, error) {
	successor.ID, successor.Created = r.Codes.ID(), r.Now()
	successor.Hidden, successor.MutedUntil = from.Hidden, from.MutedUntil
	if err := tx.PutPlayer(successor); err != nil {
		return Player{}, err
	}
	for _, key := range keys {
		if err := tx.PutKey(Key{key.Fingerprint, successor.ID, successor.Created}); err != nil {
			return Player{}, err
		}
	}
	return successor, nil
}
