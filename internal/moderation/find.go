package moderation

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/presence"
)

// find looks among the stored players, and then among those online.
func (a *Admin) find(who string) (presence.Presence, error) {
	if err := checkNote(who); err != nil {
		return presence.Presence{}, err
	}
	target, err := a.findAnyone(who)
	return target, a.Report(fault.OrMissing(err, "No player has that name or fingerprint."))
}

func (a *Admin) findStored(who string) (account.Player, error) {
	player, err := a.Store.PlayerByKey(who)
	if errors.Is(err, fault.ErrMissing) {
		return account.FindByName(a.Store, who)
	}
	return player, err
}

func (a *Admin) findAnyone(who string) (presence.Presence, error) {
	player, err := a.findStored(who)
	if err == nil {
		keys, err := a.Store.Keys(player.ID)
		if err != nil || len(keys) == 0 {
			return presence.Presence{}, cmp.Or(err, fault.Refuse(fault.NotFound, "%s has no key. Give them one in the roster first.", player.Name))
		}
		return presence.Presence{Player: player.ID, Name: player.Name, Fingerprint: keys[0].Fingerprint}, nil
	}
	if !errors.Is(err, fault.ErrMissing) {
		return presence.Presence{}, err
	}
	visits, err := a.Present.Visits(math.MaxInt32)
	at := slices.IndexFunc(visits, func(p presence.Presence) bool {
		return who != "" && p.Fingerprint == who || strings.EqualFold(p.Name, who)
	})
	if at < 0 {
		return presence.Presence{}, cmp.Or(err, fault.ErrMissing)
	}
	return visits[at], nil
}
