// Package moderation is what admins do: bans, kicks, mutes, announcements and the audit log.
package moderation

import (
	"cmp"
	"context"
	"log/slog"
	"time"
	"unicode/utf8"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/text/plaintext"
)

// maxNote is the length of a reason or an announcement, in characters.
const maxNote = 200

// Admin is what an admin key may do. Every change goes into the audit log in
// the same transaction. "who" is a player's name or one of their fingerprints.
type Admin struct {
	*Enforcer
	Me       *account.Account
	Accounts *account.Registry
	Update   func(change func(Tx) error) error
	// Withdraw takes a player from their tables, and does what EraseTalk does: it takes back all that they have said.
	Withdraw, EraseTalk func(player string) error
	Report              func(error) error
	Log                 *slog.Logger
	// Opened is when this node started, and OpenMatches counts those that it has open.
	Opened      time.Time
	OpenMatches func() int
	// DatabaseSize is in bytes.
	DatabaseSize func() (int64, error)
}

// Announce shows text to everyone who is online.
func (a *Admin) Announce(text string) error {
	text, err := cleanNote(text)
	if err != nil {
		return err
	}
	if text == "" {
		return fault.Refuse(fault.Invalid, "An announcement needs some text.")
	}
	return a.record(AuditEntry{Action: announceAction, Detail: text}, func(Tx, *AuditEntry) error { return nil })
}

// Kick ends every visit of a player or guest, who may come straight back.
func (a *Admin) Kick(who, reason string) error {
	target, err := a.find(who)
	if err != nil {
		return err
	}
	entry := AuditEntry{Action: kickAction, Target: cmp.Or(target.Player, target.Fingerprint, target.Visit), Name: target.Name, Detail: reason}
	return a.record(entry, func(Tx, *AuditEntry) error { return nil })
}

// Rename gives a player another name, under the same rules as their own choice.
func (a *Admin) Rename(who, name string) error {
	return a.editPlayer(who, AuditEntry{Action: "rename", Detail: name}, func(tx Tx, player *account.Player) error {
		return a.Accounts.Rename(tx, player, name)
	})
}

// Hide takes a player off the boards, or puts them back with all their results.
func (a *Admin) Hide(who string, hidden bool) error {
	action := "unhide"
	if hidden {
		action = "hide"
	}
	return a.editPlayer(who, AuditEntry{Action: action}, func(tx Tx, player *account.Player) error {
		player.Hidden = hidden
		if err := tx.PutPlayer(*player); err != nil {
			return err
		}
		return tx.Refresh(player.ID)
	})
}

// CloseTable ends a table that waits or is in play, with no result for anyone.
func (a *Admin) CloseTable(code string) error {
	var tell func()
	err := a.record(AuditEntry{Action: "close", Target: codes.Tidy(code)}, func(tx Tx, _ *AuditEntry) (err error) {
		tell, err = tx.CloseTable(code)
		return err
	})
	if err == nil {
		tell()
	}
	return err
}

// record commits a change with its audit entry, and has every node act on it.
func (a *Admin) record(entry AuditEntry, change func(Tx, *AuditEntry) error) error {
	detail, err := cleanNote(entry.Detail)
	if err != nil {
		return err
	}
	entry.At, entry.Admin, entry.Detail = a.Now(), a.Me.Fingerprint(), detail
	err = a.Update(func(tx Tx) error {
		if err := change(tx, &entry); err != nil {
			return err
		}
		return tx.AddAudit(entry)
	})
	if err != nil {
		return a.Report(err)
	}
	a.Log.Info("admin", "by", a.Me.Name(), "key", entry.Admin, "action", entry.Action, "name", entry.Name, "target", entry.Target, "detail", entry.Detail)
	// The change stands even if this fails: the notice below tries again.
	_, _ = a.Enforce(context.Background())
	a.Accounts.Bus.Publish(Topic)
	return nil
}

// editPlayer changes a player, storing one who so far has only looked around.
func (a *Admin) editPlayer(who string, entry AuditEntry, change func(Tx, *account.Player) error) error {
	target, err := a.find(who)
	if err != nil {
		return err
	}
	if target.Fingerprint == "" {
		return fault.Refuse(fault.Forbidden, "A guest has no account. Kick them, or ban their address.")
	}
	var player account.Player
	var keys []account.Key
	err = a.record(entry, func(tx Tx, entry *AuditEntry) (err error) {
		player, err = account.Active(tx, target.Player)
		if fault.CodeOf(err) != "" {
			// They are not stored yet, or have just been linked or deleted, so go by their key.
			player, err = account.Find(tx, target.Fingerprint)
		}
		if err != nil {
			return err
		}
		entry.Name = player.Name
		keys, err = a.Accounts.Change(tx, &player, target.Fingerprint, func(_ account.Tx, p *account.Player) error { return change(tx, p) })
		entry.Target = player.ID
		return err
	})
	if err != nil {
		return err
	}
	a.Accounts.TellKeys(keys)
	return a.Report(a.Accounts.Renamed(player.ID))
}

// cleanNote returns an admin's text as it is to be stored and shown.
func cleanNote(typed string) (string, error) {
	text, err := plaintext.Clean(typed)
	if err != nil {
		return "", fault.Refuse(fault.Invalid, "That text is not printable: %v.", err)
	}
	if utf8.RuneCountInString(text) > maxNote {
		return "", fault.Refuse(fault.Invalid, "Text is at most %d characters.", maxNote)
	}
	return text, nil
}

// checkNote is cleanNote for text that is only looked up.
func checkNote(text string) error {
	_, err := cleanNote(text)
	return err
}
