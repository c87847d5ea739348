package admin

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"arcade.example/arcade/internal/db"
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

func (a *Admin) findAnyone(who string) (presence.Presence, error) {
	player, err := account.FindByNameOrKey(a.DB, who)
	if err == nil {
		keys, err := account.KeysOf(a.DB, player.ID)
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

// editPlayer changes a player, storing one who so far has only looked around.
func (a *Admin) editPlayer(who string, entry AuditEntry, change func(*db.Tx, *account.Player) error) error {
	target, err := a.find(who)
	if err != nil {
		return err
	}
	if target.Fingerprint == "" {
		return fault.Refuse(fault.Forbidden, "A guest has no account. Kick them, or ban their address.")
	}
	var player account.Player
	var keys []account.Key
	err = a.record(entry, func(tx *db.Tx, entry *AuditEntry) (err error) {
		player, err = account.Active(tx, target.Player)
		if fault.CodeOf(err) != "" {
			// They are not stored yet, or have just been linked or deleted, so go by their key.
			player, err = account.Find(tx, target.Fingerprint)
		}
		if err != nil {
			return err
		}
		entry.Name = player.Name
		keys, err = a.Registry().Change(tx, &player, target.Fingerprint, change)
		entry.Target = player.ID
		return err
	})
	if err != nil {
		return err
	}
	a.Registry().TellKeys(keys)
	return a.Report(a.Registry().Renamed(player.ID))
}

// Rename gives a player another name, under the same rules as their own choice.
func (a *Admin) Rename(who, name string) error {
	return a.editPlayer(who, AuditEntry{Action: "rename", Detail: name}, func(tx *db.Tx, player *account.Player) error {
		return a.Registry().Rename(tx, player, name)
	})
}

// Hide takes a player off the boards, or puts them back with all their results.
func (a *Admin) Hide(who string, hidden bool) error {
	action := "unhide"
	if hidden {
		action = "hide"
	}
	return a.editPlayer(who, AuditEntry{Action: action}, func(tx *db.Tx, player *account.Player) error {
		player.Hidden = hidden
		if err := account.PutPlayer(tx, *player); err != nil {
			return err
		}
		return a.Registry().Refresh(tx, player.ID)
	})
}

// Mute keeps a player from chatting, and erases what they have said. A zero length never ends.
func (a *Admin) Mute(who, reason string, length time.Duration) error {
	until, muted := account.Forever(), ""
	if length > 0 {
		until = a.Now().Add(length)
	}
	err := a.editPlayer(who, AuditEntry{Action: "mute", Detail: reason}, func(_ *db.Tx, player *account.Player) error {
		player.MutedUntil, muted = until, player.ID
		return nil
	})
	if err != nil {
		return err
	}
	return a.Report(a.service.chat.Erase(muted))
}

// Unmute lets a player chat again.
func (a *Admin) Unmute(who string) error {
	return a.editPlayer(who, AuditEntry{Action: "unmute"}, func(_ *db.Tx, player *account.Player) error {
		if player.CheckUnmuted(a.Now()) == nil {
			return fault.Refuse(fault.NotFound, "That player is not muted.")
		}
		player.MutedUntil = time.Time{}
		return nil
	})
}
