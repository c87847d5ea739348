package tournament

import (
	"slices"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/account"
)

// WithdrawShutOut gives up the places, in tournaments that have not started, of the players of whom no key gets in.
func (s *Service) WithdrawShutOut() error {
	if s.GetsIn == nil {
		return nil
	}
	players, err := db.Values[string](s.DB, `
		SELECT DISTINCT player FROM tournaments JOIN entrants ON tournament = code
		WHERE status <> 'over' AND status = 'waiting' AND player IS NOT NULL`)
	if err != nil {
		return s.Report(err)
	}
	for _, player := range players {
		if err := s.withdrawIfShutOut(player); err != nil {
			return s.Report(err)
		}
	}
	return nil
}

func (s *Service) withdrawIfShutOut(player string) error {
	if s.GetsIn == nil {
		return nil
	}
	keys, err := account.KeysOf(s.DB, player)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(keys, func(k account.Key) bool { return s.GetsIn(k.Fingerprint) }) {
		return nil
	}
	return s.withdraw(player)
}

// withdraw gives up a player's places in the tournaments that have not started.
func (s *Service) withdraw(player string) error {
	entries, err := entriesOf(s.DB, player, true)
	if err != nil || len(entries) == 0 {
		return err
	}
	var left []Tournament
	err = s.DB.Update(func(tx *db.Tx) (err error) {
		left, err = leaveWaiting(tx, player)
		return err
	})
	for _, t := range left {
		s.tell(t)
	}
	return err
}

func leaveWaiting(tx *db.Tx, player string) (left []Tournament, err error) {
	entries, err := entriesOf(tx, player, true)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		t, err := readTournament(tx, e.Tournament)
		if err != nil {
			return nil, err
		}
		if t.Status != Waiting {
			continue
		}
		if err := deleteEntrant(tx, t.Code, e.Number); err != nil {
			return nil, err
		}
		left = append(left, t)
	}
	return left, nil
}
