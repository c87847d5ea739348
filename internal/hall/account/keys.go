package account

import (
	"slices"

	"arcade.example/arcade/internal/fault"
)

// maxKeys is how many keys one player may have.
const maxKeys = 16

// Keys lists the player's keys, oldest first.
func (a *Account) Keys() ([]Key, error) {
	if a.Guest() {
		return nil, fault.NoKey()
	}
	if a.Player().ID == "" {
		return []Key{{Fingerprint: a.Fingerprint(), Added: a.visitor.Since}}, nil
	}
	keys, err := a.registry.Store.Keys(a.player.ID)
	return keys, a.registry.Report(err)
}

// Unlink takes a key from the player, but never the last. The key is then a newcomer's, but for its marks.
func (a *Account) Unlink(fingerprint string) error {
	if a.Guest() {
		return fault.NoKey()
	}
	var gone Key
	err := a.edit(func(tx Tx, player *Player) error {
		if err := player.CheckUnlisted(); err != nil {
			return err
		}
		keys, err := tx.Keys(player.ID)
		at := slices.IndexFunc(keys, func(k Key) bool { return k.Fingerprint == fingerprint || k.Fingerprint == "SHA256:"+fingerprint })
		switch {
		case err != nil:
			return err
		case at < 0:
			return fault.Refuse(fault.NotFound, "You have no key with that fingerprint.")
		case len(keys) == 1:
			return fault.Refuse(fault.Forbidden, "That is your last key. Link another first, or use delete-me.")
		}
		gone = keys[at]
		// The key that is leaving may have made the open code.
		if err := tx.DeleteLink(player.ID); err != nil {
			return err
		}
		successor, err := a.registry.releaseKeys(tx, *player, []Key{gone})
		if err != nil || successor.ID == "" {
			return err
		}
		return tx.CopyBlocksAgainst(player.ID, successor.ID)
	})
	if err == nil {
		a.registry.TellKeys([]Key{gone})
		a.registry.Cleared()
		a.registry.LostKey(gone.Player)
	}
	return a.registry.Report(err)
}
