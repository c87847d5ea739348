package hall

import "slices"

// Keys lists the player's keys, oldest first.
func (v *Visit) Keys() ([]Key, error) {
	if v.Guest() {
		return nil, needsKey()
	}
	if v.me().ID == "" {
		return []Key{{Fingerprint: v.Fingerprint(), Added: v.since}}, nil
	}
	keys, err := v.hall.store.Keys(v.player.ID)
	return keys, v.hall.safe(err)
}

// Unlink takes a key from the player, but never the last. The key is then a newcomer's.
func (v *Visit) Unlink(fingerprint string) error {
	if v.Guest() {
		return needsKey()
	}
	var gone Key
	err := v.edit(func(tx Tx, player *Player) error {
		keys, err := tx.Keys(player.ID)
		at := slices.IndexFunc(keys, func(k Key) bool { return k.Fingerprint == fingerprint || k.Fingerprint == "SHA256:"+fingerprint })
		switch {
		case err != nil:
			return err
		case at < 0:
			return refuse(NotFound, "You have no key with that fingerprint.")
		case len(keys) == 1:
			return refuse(Forbidden, "That is your last key. Link another first, or use delete-me.")
		}
		gone = keys[at]
		// The key that is leaving may have made the open code.
		if err := tx.DeleteLink(player.ID); err != nil {
			return err
		}
		return tx.DeleteKey(gone.Fingerprint)
	})
	if err == nil {
		v.hall.tellKeys([]Key{gone})
	}
	return v.hall.safe(err)
}
