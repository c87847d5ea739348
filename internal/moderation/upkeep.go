package moderation

import (
	"errors"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/ranking"
)

// SetMOTD replaces the message of the day on every node. An empty one shows nothing.
func (a *Admin) SetMOTD(text string) error {
	text, err := cleanNote(text)
	if err != nil {
		return err
	}
	return a.record(AuditEntry{Action: "motd", Detail: text}, func(tx Tx, _ *AuditEntry) error { return tx.PutMOTD(text) })
}

// ResetMOTD goes back to the message in the host's settings.
func (a *Admin) ResetMOTD() error {
	return a.record(AuditEntry{Action: "motd-reset"}, func(tx Tx, _ *AuditEntry) error { return tx.DeleteMOTD() })
}

// MOTD returns the message of the day that an admin has set, or else the setting's.
func (e *Enforcer) MOTD(setting string) string {
	if text := e.motd.Load(); text != nil {
		return *text
	}
	return setting
}

func (e *Enforcer) loadMOTD() error {
	switch text, err := e.Store.MOTD(); {
	case errors.Is(err, fault.ErrMissing):
		e.motd.Store(nil)
	case err != nil:
		return err
	case e.motd.Load() == nil || e.MOTD("") != text:
		e.motd.Store(&text)
	}
	return nil
}

// StartSeason ends the season under way, if there is one, and begins the next.
func (a *Admin) StartSeason(name string) (season ranking.Season, err error) {
	err = a.record(AuditEntry{Action: "season", Detail: name}, func(tx Tx, _ *AuditEntry) (err error) {
		season, err = ranking.StartSeason(tx, name, a.Now())
		return err
	})
	if err == nil {
		a.Accounts.Bus.Publish(ranking.Topic)
	}
	return season, err
}
