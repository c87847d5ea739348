package admin

import (
	"cmp"
	"errors"
	"strings"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/text/names"
)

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
	account.Account{Caller: a.Caller}.Finish(from.ID, keys)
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
		account.Account{Caller: a.Caller}.Finish(player.ID, keys)
	}
	return err
}

// moveBan passes a deleted player's ban to the player who now has their keys, if there is one.
func moveBan(tx *db.Tx, from string, successor account.Player) error {
	ban, err := readBan(tx, BanPlayer, from)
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
