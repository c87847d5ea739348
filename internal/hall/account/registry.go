// Package account is players, their keys and names, and linking and deleting them.
package account

import (
	"errors"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/text/names"
)

// Registry is the arcade's players. It is safe for concurrent use.
type Registry struct {
	Store  Checks
	Update Update
	Bus    *pubsub.Bus
	Codes  *codes.Source
	Now    func() time.Time
	Report func(error) error
	// NewcomerCalled finds a name that a visitor has been given but has not stored.
	NewcomerCalled func(nameKey string) string
	// Renamed has everyone read again where a player's name is shown.
	Renamed func(player string) error
	// Cleared hears that a retired player's rows have gone, or that a key has left its player.
	Cleared func()
	// LostKey hears that a key which may have been a player's only way in is theirs, or lets them in, no longer.
	LostKey func(player string)
	// Withdraw takes a player from their tables, when no visit is there to pay for it.
	Withdraw func(player string) error
}

// keyTopic is a change to the account of a key.
func keyTopic(fingerprint string) pubsub.Topic { return pubsub.Topic("key/" + fingerprint) }

// Find returns the key's player, or else the one that it would become.
func Find(r Reader, fingerprint string) (Player, error) {
	player, err := r.PlayerByKey(fingerprint)
	if !errors.Is(err, fault.ErrMissing) {
		return player, err
	}
	return newcomer(r, fingerprint)
}

// Active reads again, for a change that refers to them, a player who was found before the transaction.
func Active(r Reader, id string) (Player, error) {
	player, err := r.Player(id)
	if errors.Is(err, fault.ErrMissing) || player.Retired {
		return Player{}, fault.Refuse(fault.NotFound, "No such player: they have just been deleted, or linked to another.")
	}
	return player, err
}

// newcomer returns a player with a generated name that is free.
func newcomer(r Reader, seed string) (Player, error) {
	for attempt := 0; ; attempt++ {
		name := names.Suggest(seed, attempt)
		player := Player{Name: name, NameKey: names.Key(name)}
		if _, err := r.PlayerByName(player.NameKey); errors.Is(err, fault.ErrMissing) {
			return player, nil
		} else if err != nil {
			return player, err
		}
	}
}

// FindByName prefers the very name to one that looks like it: two that were
// stored under older look-alike rules may both be in use.
func FindByName(r Reader, name string) (Player, error) {
	player, err := r.PlayerByName(names.Key(name))
	if err != nil || strings.EqualFold(player.Name, name) {
		return player, err
	}
	others, err := r.FindPlayers(name, fault.MaxRows)
	if at := slices.IndexFunc(others, func(p Player) bool { return strings.EqualFold(p.Name, name) }); at >= 0 {
		return others[at], nil
	}
	return player, err
}

// Rename gives a player a name that looks like nobody else's, for Change to store.
func (r *Registry) Rename(tx Tx, player *Player, typed string) error {
	if err := player.CheckUnlisted(); err != nil {
		return err
	}
	name, key, err := names.Clean(typed)
	if err != nil {
		rule := err.Error()
		return fault.Refuse(fault.BadName, "%s%s.", strings.ToUpper(rule[:1]), rule[1:])
	}
	if key != player.NameKey {
		holder, err := tx.PlayerByName(key)
		if errors.Is(err, fault.ErrMissing) {
			holder.Name, err = r.NewcomerCalled(key), nil
		}
		if err != nil {
			return err
		}
		if holder.Name != "" {
			return fault.Refuse(fault.NameTaken, "That name is taken: it looks like %s.", holder.Name)
		}
	}
	player.Name, player.NameKey = name, key
	if player.Roster == Former {
		player.Roster = Renamed
	}
	return nil
}

// Change stores what change does to a player, and returns their keys.
func (r *Registry) Change(tx Tx, player *Player, fingerprint string, change func(Tx, *Player) error) ([]Key, error) {
	if err := r.enrol(tx, player, fingerprint); err != nil {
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
func (r *Registry) enrol(tx Tx, player *Player, fingerprint string) error {
	if player.ID != "" {
		return nil
	}
	player.ID, player.Created = r.Codes.ID(), r.Now()
	if err := tx.PutPlayer(*player); err != nil {
		return err
	}
	return tx.PutKey(Key{fingerprint, player.ID, player.Created})
}

// TellKeys makes every visit of these keys read its account again.
func (r *Registry) TellKeys(keys []Key) {
	for _, key := range keys {
		r.Bus.Publish(keyTopic(key.Fingerprint))
	}
}
