package account

import (
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
)

// A mute, a hiding, a ban and other people's blocks are marks. They stay with a
// key that leaves its player: it gets a new player who has nothing but the marks.
// Admins and blockers lift them there, and a link or a roster passes them on.

// marked says that anything would be lifted if the player's keys became a newcomer's.
func (r Registry) marked(tx *db.Tx, player Player) (bool, error) {
	if player.Hidden || player.CheckUnmuted(r.Now()) != nil {
		return true, nil
	}
	banned, err := r.IsBanned(tx, player.ID)
	if err != nil || banned {
		return banned, err
	}
	return db.Value[bool](tx, `SELECT EXISTS (SELECT 1 FROM blocks WHERE blocked = $1)`, player.ID)
}

// releaseKeys takes keys from a player. It returns the new player who then has
// them, who has no ID if there was no mark to keep.
func (r Registry) releaseKeys(tx *db.Tx, from Player, keys []Key) (Player, error) {
	for _, key := range keys {
		if err := deleteKey(tx, key.Fingerprint); err != nil {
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
func (r Registry) addSuccessor(tx *db.Tx, from, successor Player, keys []Key) (Player, error) {
	successor.ID = r.Codes.ID()
	successor.Created = r.Now()
	successor.Hidden = from.Hidden
	successor.MutedUntil = from.MutedUntil
	if err := PutPlayer(tx, successor); err != nil {
		return Player{}, err
	}
	for _, key := range keys {
		if err := putKey(tx, Key{key.Fingerprint, successor.ID, successor.Created}); err != nil {
			return Player{}, err
		}
	}
	return successor, nil
}

// IsBanned asks the database, for a change that must not race a ban.
func (r Registry) IsBanned(in db.Reader, player string) (bool, error) {
	return db.Value[bool](in, `
		SELECT EXISTS (SELECT 1 FROM bans WHERE kind = 'player' AND target = $1 AND (expires = 0 OR expires > $2))`, player, db.Millis(r.Now()))
}

func (r Registry) checkUnbanned(in db.Reader, player Player) error {
	banned, err := r.IsBanned(in, player.ID)
	if banned {
		return fault.Refuse(fault.Forbidden, "%s is banned.", player.Name)
	}
	return err
}

// CheckActive refuses, in words for that player, one who has gone or is banned.
func (r Registry) CheckActive(in db.Reader, player string) error {
	if err := checkNotRetired(in, player); err != nil {
		return err
	}
	banned, err := r.IsBanned(in, player)
	if banned {
		return fault.Refuse(fault.Banned, "You are banned from this arcade.")
	}
	return err
}

func checkNotRetired(r db.Reader, player string) error {
	_, err := Active(r, player)
	if fault.CodeOf(err) != "" {
		return fault.Refuse(fault.Forbidden, "Your player has just been linked or deleted. Try again.")
	}
	return err
}
