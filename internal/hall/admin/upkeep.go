package admin

import (
	"errors"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/ranking"
)

// SetMOTD replaces the message of the day on every node. An empty one shows nothing.
func (a *Admin) SetMOTD(text string) error {
	text, err := cleanNote(text)
	if err != nil {
		return err
	}
	return a.record(AuditEntry{Action: "motd", Detail: text}, func(tx *db.Tx, _ *AuditEntry) error { return putMOTD(tx, text) })
}

// ResetMOTD goes back to the message in the host's settings.
func (a *Admin) ResetMOTD() error {
	return a.record(AuditEntry{Action: "motd-reset"}, func(tx *db.Tx, _ *AuditEntry) error { return deleteMOTD(tx) })
}

// MOTD returns the message of the day that an admin has set, or else the setting's.
func (s *Service) MOTD(setting string) string {
	if text := s.motd.Load(); text != nil {
		return *text
	}
	return setting
}

func (s *Service) loadMOTD() error {
	switch text, err := readMOTD(s.DB); {
	case errors.Is(err, fault.ErrMissing):
		s.motd.Store(nil)
	case err != nil:
		return err
	case s.motd.Load() == nil || s.MOTD("") != text:
		s.motd.Store(&text)
	}
	return nil
}

// readMOTD returns fault.ErrMissing unless an admin has set one.
func readMOTD(r db.Reader) (string, error) { return db.Value[string](r, `SELECT message FROM motd`) }

func putMOTD(tx *db.Tx, message string) error {
	return tx.Exec(`INSERT INTO motd (id, message) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET message = $1`, db.Text(message))
}

func deleteMOTD(tx *db.Tx) error { return tx.Exec(`DELETE FROM motd`) }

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
