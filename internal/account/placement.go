package account

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/names"
)

// placement is the transaction that gives one entry of a roster its player.
type placement struct {
	registry *Registry
	entry    RosterEntry
	// listed has every name of the roster, folded.
	listed map[string]bool

	// What to tell once it is committed.
	keys     []Key
	renamed  []string
	unmerged []string
}

func (p *placement) place(tx Tx) error {
	players, err := p.candidates(tx)
	if err != nil {
		return err
	}
	player := Player{ID: p.registry.Codes.ID(), Created: p.registry.Now()}
	var apart []string
	if len(players) > 0 {
		if player, apart, err = p.unite(tx, players[0], players[1:]); err != nil {
			return err
		}
	}
	if err := p.giveName(tx, player); err != nil {
		return err
	}
	if err := tx.DeleteLink(player.ID); err != nil {
		return err
	}
	return p.giveKeys(tx, player.ID, apart)
}

// candidates lists the stored players whom the entry stands for, the one to keep first.
// A roster's player goes by name, so that a new key, or one that was in the wrong file, moves no results.
func (p *placement) candidates(tx Tx) ([]Player, error) {
	named, err := tx.Namesakes(names.Key(p.entry.Name))
	if err != nil {
		return nil, err
	}
	named = slices.DeleteFunc(named, func(other Player) bool {
		return other.Roster == "" || names.Fold(other.Name) != names.Fold(p.entry.Name)
	})
	var earlier []Player
	for _, fingerprint := range p.entry.Keys {
		owner, err := tx.PlayerByKey(fingerprint)
		if errors.Is(err, fault.ErrMissing) {
			continue
		} else if err != nil {
			return nil, err
		}
		if spokenFor := owner.Roster != "" && p.listed[names.Fold(owner.Name)]; !spokenFor && !slices.Contains(earlier, owner) {
			earlier = append(earlier, owner)
		}
	}
	slices.SortFunc(earlier, func(a, b Player) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return append(named, earlier...), nil
}

// unite merges the others into a player. apart is those who cannot be merged now, and keep their keys.
func (p *placement) unite(tx Tx, into Player, others []Player) (_ Player, apart []string, err error) {
	for _, from := range others {
		// Merging a banned player away would lift their ban.
		if err = tx.CheckUnbanned(from); err == nil {
			_, err = tx.CheckMerge(from, into)
		}
		if fault.CodeOf(err) != "" {
			apart = append(apart, from.ID)
			p.unmerged = append(p.unmerged, fmt.Sprintf("%s has a key of %s, who cannot be merged yet: %v", p.entry.Name, from.Name, err))
			continue
		}
		if err == nil {
			err = merge(tx, from, into)
		}
		if err == nil {
			into, err = tx.Player(into.ID)
		}
		if err != nil {
			return into, nil, err
		}
	}
	return into, apart, nil
}

// giveName stores the player under the entry's name. Of those with a name like
// it, a roster's player keeps theirs, and anyone else gets a generated one.
func (p *placement) giveName(tx Tx, player Player) error {
	key := names.Key(p.entry.Name)
	namesakes, err := tx.Namesakes(key)
	if err != nil {
		return err
	}
	player.Name, player.NameKey, player.Roster = p.entry.Name, key, Listed
	for _, other := range namesakes {
		switch {
		case other.ID == player.ID:
		case other.Roster == "":
			if err := p.displace(tx, other); err != nil {
				return err
			}
		case other.NameKey == key:
			// No name's key has a space.
			player.NameKey = key + " " + player.ID
		}
	}
	p.renamed = append(p.renamed, player.ID)
	if err := tx.PutPlayer(player); err != nil || player.NameKey == key {
		return err
	}
	return tx.SetTwinKey(player.ID, key)
}

func (p *placement) displace(tx Tx, player Player) error {
	generated, err := newcomer(tx, player.ID)
	if err != nil {
		return err
	}
	player.Name, player.NameKey = generated.Name, generated.NameKey
	keys, err := tx.Keys(player.ID)
	p.keys, p.renamed = append(p.keys, keys...), append(p.renamed, player.ID)
	return cmp.Or(err, tx.PutPlayer(player))
}

// giveKeys leaves the player with the entry's keys and no others.
func (p *placement) giveKeys(tx Tx, player string, apart []string) error {
	had, err := tx.Keys(player)
	if err != nil {
		return err
	}
	p.keys = append(p.keys, had...)
	for _, key := range had {
		if len(p.entry.Keys) == 0 || !p.entry.lacks(key) {
			continue
		}
		if err := tx.DeleteKey(key.Fingerprint); err != nil {
			return err
		}
	}
	for _, fingerprint := range p.entry.Keys {
		// From now on the roster alone says whether this key gets in.
		if err := tx.DeleteInviteOf(fingerprint); err != nil {
			return err
		}
		owner, err := tx.PlayerByKey(fingerprint)
		if err != nil && !errors.Is(err, fault.ErrMissing) {
			return err
		}
		if owner.ID == player || slices.Contains(apart, owner.ID) {
			continue
		}
		key := Key{fingerprint, player, p.registry.Now()}
		p.keys = append(p.keys, key)
		if err := tx.PutKey(key); err != nil {
			return err
		}
	}
	return nil
}

func (p *placement) tell() (err error) {
	r := p.registry
	r.TellKeys(p.keys)
	r.Bus.Deliver(RetiredTopic)
	for _, player := range p.renamed {
		err = cmp.Or(err, r.Renamed(player))
	}
	return err
}
