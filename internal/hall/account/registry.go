package account

import (
	"errors"
	"slices"
	"strings"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/text/names"
)

// Registry is the arcade's players. It is safe for concurrent use.
type Registry struct{ *Env }

// keyTopic is a change to the account of a key.
func keyTopic(fingerprint string) pubsub.Topic { return pubsub.Topic("key/" + fingerprint) }

// Find returns the key's player, or else the one that it would become.
func Find(r db.Reader, fingerprint string) (Player, error) {
	player, err := ByKey(r, fingerprint)
	if !errors.Is(err, fault.ErrMissing) {
		return player, err
	}
	return newcomer(r, fingerprint)
}

// Active reads again, for a change that refers to them, a player who was found before the transaction.
func Active(r db.Reader, id string) (Player, error) {
	player, err := ByID(r, id)
	if errors.Is(err, fault.ErrMissing) || player.Retired {
		return Player{}, fault.Refuse(fault.NotFound, "No such player: they have just been deleted, or linked to another.")
	}
	return player, err
}

// FindByNameOrKey takes a name or a fingerprint.
func FindByNameOrKey(r db.Reader, who string) (Player, error) {
	player, err := ByKey(r, who)
	if errors.Is(err, fault.ErrMissing) {
		return FindByName(r, who)
	}
	return player, err
}

// newcomer returns a player with a generated name that is free.
func newcomer(r db.Reader, seed string) (Player, error) {
	for attempt := 0; ; attempt++ {
		name := names.Suggest(seed, attempt)
		player := Player{Name: name, NameKey: names.Key(name)}
		if _, err := byNameKey(r, player.NameKey); errors.Is(err, fault.ErrMissing) {
			return player, nil
		} else if err != nil {
			return player, err
		}
	}
}

// FindByName prefers the very name to one that looks like it: two that were
// stored under older look-alike rules may both be in use.
func FindByName(r db.Reader, name string) (Player, error) {
	player, err := byNameKey(r, names.Key(name))
	if err != nil || strings.EqualFold(player.Name, name) {
		return player, err
	}
	others, err := Search(r, name, fault.MaxRows)
	if at := slices.IndexFunc(others, func(p Player) bool { return strings.EqualFold(p.Name, name) }); at >= 0 {
		return others[at], nil
	}
	return player, err
}

// Rename gives a player a name that looks like nobody else's, for Change to store.
func (r Registry) Rename(tx *db.Tx, player *Player, typed string) error {
	if err := player.CheckUnlisted(); err != nil {
		return err
	}
	name, key, err := names.Clean(typed)
	if err != nil {
		rule := err.Error()
		return fault.Refuse(fault.BadName, "%s%s.", strings.ToUpper(rule[:1]), rule[1:])
	}
	if key != player.NameKey {
		holder, err := byNameKey(tx, key)
		if errors.Is(err, fault.ErrMissing) {
			holder.Name, err = r.Present.NewcomerCalled(key), nil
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
func (r Registry) Change(tx *db.Tx, player *Player, fingerprint string, change func(*db.Tx, *Player) error) ([]Key, error) {
	if err := r.enrol(tx, player, fingerprint); err != nil {
		return nil, err
	}
	was := *player
	if err := change(tx, player); err != nil {
		return nil, err
	}
	if *player != was {
		if err := PutPlayer(tx, *player); err != nil {
			return nil, err
		}
	}
	return KeysOf(tx, player.ID)
}

// enrol stores a player who has no ID yet, with their first key.
func (r Registry) enrol(tx *db.Tx, player *Player, fingerprint string) error {
	if player.ID != "" {
		return nil
	}
	player.ID, player.Created = r.Codes.ID(), r.Now()
	if err := PutPlayer(tx, *player); err != nil {
		return err
	}
	return putKey(tx, Key{fingerprint, player.ID, player.Created})
}

// TellKeys makes every visit of these keys read its account again.
func (r Registry) TellKeys(keys []Key) {
	for _, key := range keys {
		r.Bus.Publish(keyTopic(key.Fingerprint))
	}
}
