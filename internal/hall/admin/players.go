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
	"arcade.example/arcade/internal/text/names"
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
		if err != nil {
			return presence.Presence{}, err
		}
		if len(keys) == 0 {
			return presence.Presence{}, fault.Refuse(fault.NotFound, "%s has no key. Give them one in the roster first.", player.Name)
		}
		return presence.Presence{Player: player.ID, Name: player.Name, Fingerprint: keys[0].Fingerprint}, nil
	}
	if !errors.Is(err, fault.ErrMissing) {
		return presence.Presence{}, err
	}
	visits, err := a.Present.Visits(math.MaxInt32)
	if err != nil {
		return presence.Presence{}, err
	}
	at := slices.IndexFunc(visits, func(p presence.Presence) bool {
		return who != "" && p.Fingerprint == who || strings.EqualFold(p.Name, who)
	})
	if at < 0 {
		return presence.Presence{}, fault.ErrMissing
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
	var muted string
	until := account.Forever()
	if length > 0 {
		until = a.Now().Add(length)
	}
	err := a.editPlayer(who, AuditEntry{Action: "mute", Detail: reason}, func(_ *db.Tx, player *account.Player) error {
		player.MutedUntil = until
		muted = player.ID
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

// Stored finds a player for Merge or Delete. They take the player and not the name,
// so that a name which changes hands while the admin is asked harms nobody else.
func (a *Admin) Stored(who string) (account.Player, error) {
	if err := checkNote(who); err != nil {
		return account.Player{}, err
	}
	player, err := account.ByKey(a.DB, who)
	if !errors.Is(err, fault.ErrMissing) {
		return player, a.Report(err)
	}
	// A name that only looks like the player's will not do for what cannot be undone.
	name, _ := names.Real(who)
	name = cmp.Or(name, who)
	player, err = account.FindByName(a.DB, name)
	if err == nil && !strings.EqualFold(player.Name, name) && player.Name != who {
		return account.Player{}, fault.Refuse(fault.NotFound, "No player is called %q. Did you mean %q?", who, player.Name)
	}
	return player, a.Report(fault.OrMissing(err, "No stored player has the name or fingerprint %q.", who))
}

// PreviewMerge says what Merge would do, and changes nothing.
func (a *Admin) PreviewMerge(from, into account.Player) (account.LinkPreview, error) {
	preview, err := a.Registry().PreviewMerge(a.DB, from, into)
	return preview, a.Report(err)
}

// Merge makes one player, with their keys and results, part of another.
func (a *Admin) Merge(from, into account.Player) error {
	var keys []account.Key
	err := a.record(AuditEntry{Action: "merge", Target: from.ID, Name: from.Name}, func(tx *db.Tx, entry *AuditEntry) (err error) {
		// A roster's name may be longer than a note.
		entry.Detail = "into " + into.Name
		keys, err = a.Registry().Merge(tx, from.ID, into.ID)
		return err
	})
	if err != nil {
		return err
	}
	a.FinishRetiring(from.ID, keys)
	return a.Report(a.Registry().Renamed(into.ID))
}

// Delete does to a player what their own delete-me would. One whom the roster lists starts afresh.
func (a *Admin) Delete(player account.Player) error {
	var keys []account.Key
	err := a.record(AuditEntry{Action: "delete", Target: player.ID, Name: player.Name}, func(tx *db.Tx, _ *AuditEntry) error {
		successor, erased, err := a.Registry().Erase(tx, player.ID)
		if err != nil {
			return err
		}
		keys = erased
		return moveBan(tx, player.ID, successor)
	})
	if err == nil {
		a.FinishRetiring(player.ID, keys)
	}
	return err
}

// moveBan passes a deleted player's ban to the player who now has their keys, if there is one.
func moveBan(tx *db.Tx, from string, successor account.Player) error {
	ban, err := db.One(tx, banFields, selectBans+`WHERE kind = $1 AND target = $2`, string(BanPlayer), from)
	if errors.Is(err, fault.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	if err := deleteBan(tx, BanPlayer, from); err != nil || successor.ID == "" {
		return err
	}
	ban.Target, ban.Name = successor.ID, successor.Name
	return putBan(tx, ban)
}
