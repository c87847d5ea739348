package account

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/names"
)

// RosterState says whether the host's roster has a player. It is empty if it never had.
type RosterState string

// A Listed player's name and keys are the roster's to change. A Former one gets
// their results back if their name is listed again.
const (
	Listed RosterState = "listed"
	Former RosterState = "former"
)

// RosterEntry is one player of a roster. One with no keys, whose file is at
// fault, keeps those that are stored, and is still in an export.
type RosterEntry struct {
	Name string
	Keys []string
}

// CheckUnlisted refuses a change to a player whom the roster fixes.
func (p Player) CheckUnlisted() error {
	if p.Roster == Listed {
		return fault.Refuse(fault.Forbidden, "%s is on this arcade's roster, so only the host can change that name and its keys, in the roster's files.", p.Name)
	}
	return nil
}

// SyncRoster makes the stored players agree with a roster, one transaction for
// each who differs. unmerged says which earlier players could not become one yet.
func (r *Registry) SyncRoster(entries []RosterEntry) (unmerged []string, err error) {
	listed := map[string]bool{}
	for _, entry := range entries {
		listed[names.Fold(entry.Name)] = true
	}
	for _, entry := range entries {
		if agrees, err := r.agreesWith(entry); err != nil {
			return unmerged, err
		} else if agrees {
			continue
		}
		p := placement{registry: r, entry: entry, listed: listed}
		if err := r.Update(p.place); err != nil {
			return unmerged, fmt.Errorf("%s: %w", entry.Name, err)
		}
		unmerged = append(unmerged, p.unmerged...)
		if err := p.tell(); err != nil {
			return unmerged, err
		}
	}
	return unmerged, r.delist(listed)
}

func (r *Registry) agreesWith(entry RosterEntry) (bool, error) {
	if len(entry.Keys) == 0 {
		named, err := r.Store.Namesakes(names.Key(entry.Name))
		return slices.ContainsFunc(named, func(p Player) bool { return p.Name == entry.Name && p.Roster == Listed }), err
	}
	player, err := r.Store.PlayerByKey(entry.Keys[0])
	if errors.Is(err, fault.ErrMissing) {
		return false, nil
	} else if err != nil || player.Name != entry.Name || player.Roster != Listed {
		return false, err
	}
	keys, err := r.Store.Keys(player.ID)
	return len(keys) == len(entry.Keys) && !slices.ContainsFunc(keys, entry.lacks), err
}

func (e RosterEntry) lacks(key Key) bool { return !slices.Contains(e.Keys, key.Fingerprint) }

// delist frees the players whom the roster no longer has. They keep their name, keys and results.
func (r *Registry) delist(listed map[string]bool) error {
	players, err := r.Store.ListedPlayers()
	if err != nil {
		return err
	}
	for _, was := range players {
		if listed[names.Fold(was.Name)] {
			continue
		}
		var keys []Key
		err := r.Update(func(tx Tx) (err error) {
			keys, err = delistPlayer(tx, was.ID)
			return err
		})
		if err != nil && !errors.Is(err, fault.ErrMissing) {
			return err
		}
		r.TellKeys(keys)
		r.Bus.Deliver(RetiredTopic)
	}
	return nil
}

func delistPlayer(tx Tx, id string) ([]Key, error) {
	player, err := tx.Player(id)
	if err != nil || player.Retired {
		return nil, err
	}
	keys, keysErr := tx.Keys(id)
	played, err := tx.HasResults(id)
	if err := cmp.Or(keysErr, err); err != nil {
		return nil, err
	}
	// Nothing stands behind the name of a stray file that never had a key.
	if player.Roster = Former; len(keys) == 0 && !played {
		return nil, retire(tx, player, "", DeletedName)
	}
	return keys, tx.PutPlayer(player)
}
