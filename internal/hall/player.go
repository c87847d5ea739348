package hall

import (
	"errors"
	"strings"

	"arcade.example/arcade/internal/names"
)

// Rename gives the player a name that looks like nobody else's.
func (v *Visit) Rename(name string) error {
	if v.Guest() {
		return needsKey()
	}
	err := v.edit(func(tx Tx, player *Player) error { return v.hall.rename(tx, player, name) })
	if err == nil {
		err = v.hall.tellTables(v.player.ID)
	}
	return v.hall.safe(err)
}

func (h *Hall) rename(tx Tx, player *Player, typed string) error {
	name, key, err := names.Clean(typed)
	if err != nil {
		rule := err.Error()
		return refuse(BadName, "%s%s.", strings.ToUpper(rule[:1]), rule[1:])
	}
	if key != player.NameKey {
		holder, err := tx.PlayerByName(key)
		if errors.Is(err, ErrMissing) {
			holder.Name, err = h.newcomerCalled(key), nil
		}
		if err != nil {
			return err
		}
		if holder.Name != "" {
			return refuse(NameTaken, "That name is taken: it looks like %s.", holder.Name)
		}
	}
	player.Name, player.NameKey = name, key
	return nil
}

// newcomerCalled finds a name that someone on this node has been given but has not stored.
func (h *Hall) newcomerCalled(key string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, p := range h.visits {
		if p.Player == "" && p.nameKey == key {
			return p.Name
		}
	}
	return ""
}

// SetPrefs remembers the player's choices; a guest's last for the visit.
func (v *Visit) SetPrefs(prefs Prefs) error {
	if v.Guest() {
		v.player.Prefs = prefs
		return nil
	}
	return v.hall.safe(v.edit(func(_ Tx, player *Player) error {
		player.Prefs = prefs
		return nil
	}))
}

// edit changes the visit's player, who is stored by this if new. change may
// store rows that refer to the player.
func (v *Visit) edit(change func(Tx, *Player) error) error {
	h := v.hall
	if err := v.checkPresent(); err != nil {
		return err
	}
	var player Player
	var keys []Key
	err := v.store.Update(func(tx Tx) (err error) {
		if player, err = findPlayer(tx, v.Fingerprint()); err != nil {
			return err
		}
		keys, err = h.changePlayer(tx, &player, v.Fingerprint(), change)
		return err
	})
	if err == nil {
		v.become(player)
		h.tellKeys(keys)
	}
	return err
}

// changePlayer stores what change does to a player, and returns their keys.
func (h *Hall) changePlayer(tx Tx, player *Player, fingerprint string, change func(Tx, *Player) error) ([]Key, error) {
	if err := h.enrol(tx, player, fingerprint); err != nil {
		return nil, err
	}
	was := *player
	if err := change(tx, player); err != nil {
		return nil, err
	}
	if *player != was {
		if err := tx.PutPlayer(*player); err != nil {
			return nil, err
		}
	}
	return tx.Keys(player.ID)
}

// enrol stores a player who has no ID yet, with their first key.
func (h *Hall) enrol(tx Tx, player *Player, fingerprint string) error {
	if player.ID != "" {
		return nil
	}
	player.ID, player.Created = h.newID(), h.now()
	if err := tx.PutPlayer(*player); err != nil {
		return err
	}
	return tx.PutKey(Key{fingerprint, player.ID, player.Created})
}

// tellKeys makes every visit of these keys read its account again.
func (h *Hall) tellKeys(keys []Key) {
	for _, key := range keys {
		h.bus.publish(keyTopic(key.Fingerprint))
	}
}

// tellTables makes everyone read again where a player's name is shown.
func (h *Hall) tellTables(player string) error {
	held, err := h.store.HeldSeats(player)
	h.tellMatches(held)
	h.bus.publish(boardsTopic)
	return err
}

func (h *Hall) tellMatches(held []HeldSeat) {
	for _, seat := range held {
		h.bus.publish(matchTopic(seat.Match))
	}
	if len(held) > 0 {
		h.bus.publish(lobbyTopic)
	}
}
