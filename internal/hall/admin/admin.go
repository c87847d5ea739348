// Package admin is what admins do: bans, kicks, mutes, invitations, exports, pruning and the audit log.
package admin

import (
	"cmp"
	"errors"
	"unicode/utf8"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/text/plaintext"
)

// maxNote is the length of a reason or an announcement, in characters.
const maxNote = 200

// Admin is what an admin key may do. Every change goes into the audit log in
// the same transaction. "who" is a player's name or one of their fingerprints.
type Admin struct {
	*account.Caller
	service *Service
}

// For refuses a caller who is no admin.
func (s *Service) For(c *account.Caller) (*Admin, error) {
	if !c.IsAdmin() {
		return nil, fault.Refuse(fault.Forbidden, "That is for this arcade's admins.")
	}
	return &Admin{c, s}, nil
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
	return a.record(AuditEntry{Action: announceAction, Detail: text}, changeNothing)
}

// Kick ends every visit of a player or guest, who may come straight back.
func (a *Admin) Kick(who, reason string) error {
	target, err := a.find(who)
	if err != nil {
		return err
	}
	entry := AuditEntry{Action: kickAction, Target: cmp.Or(target.Player, target.Fingerprint, target.Visit), Name: target.Name, Detail: reason}
	return a.record(entry, changeNothing)
}

// CloseTable ends a table that waits or is in play, with no result for anyone.
func (a *Admin) CloseTable(code string) error {
	var closed match.Header
	err := a.record(AuditEntry{Action: "close", Target: codes.Tidy(code)}, func(tx *db.Tx, _ *AuditEntry) (err error) {
		closed, err = a.service.tables.CloseTable(tx, code)
		return err
	})
	if err == nil {
		a.service.tables.TellClosed(closed)
	}
	return err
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

// SetMOTD replaces the message of the day on every node. An empty one shows nothing.
func (a *Admin) SetMOTD(text string) error {
	text, err := cleanNote(text)
	if err != nil {
		return err
	}
	return a.record(AuditEntry{Action: "motd", Detail: text}, func(tx *db.Tx, _ *AuditEntry) error {
		return tx.Exec(`INSERT INTO motd (id, message) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET message = $1`, db.Text(text))
	})
}

// ResetMOTD goes back to the message in the host's settings.
func (a *Admin) ResetMOTD() error {
	return a.record(AuditEntry{Action: "motd-reset"}, func(tx *db.Tx, _ *AuditEntry) error { return tx.Exec(`DELETE FROM motd`) })
}

// MOTD returns the message of the day that an admin has set, or else the setting's.
func (s *Service) MOTD(setting string) string {
	if text := s.motd.Load(); text != nil {
		return *text
	}
	return setting
}

func (s *Service) loadMOTD() error {
	text, err := db.Value[string](s.DB, `SELECT message FROM motd`)
	switch {
	case errors.Is(err, fault.ErrMissing):
		s.motd.Store(nil)
	case err != nil:
		return err
	case s.motd.Load() == nil || s.MOTD("") != text:
		s.motd.Store(&text)
	}
	return nil
}

// StartSeason ends the season under way, if there is one, and begins the next.
func (a *Admin) StartSeason(name string) (season ranking.Season, err error) {
	err = a.record(AuditEntry{Action: "season", Detail: name}, func(tx *db.Tx, _ *AuditEntry) (err error) {
		season, err = ranking.StartSeason(tx, name, a.Now())
		return err
	})
	if err == nil {
		a.Bus.Publish(ranking.Topic)
	}
	return season, err
}
