package tournament

import (
	"slices"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table"
)

// Hooks is the tournaments' part in what happens to a player or a match.
func (s *Service) Hooks() table.Hooks { return hooks{service: s} }

type hooks struct {
	table.NoHooks
	service *Service
}

func (hooks) Settle(result *table.Result) func(*db.Tx) error {
	if result.Tournament == "" {
		return nil
	}
	return prepare(result.Match, result.Analysis).count
}

func (h hooks) StatusChanged(m *match.Match) {
	if m.Tournament != "" {
		h.service.publish(m.Tournament)
	}
}

// HoldsClock has a league's matches wait for their players after an outage.
func (h hooks) HoldsClock(m *match.Match) (bool, error) {
	if m.Tournament == "" {
		return false, nil
	}
	t, err := readTournament(h.service.DB, m.Tournament)
	return t.inGrace(h.service.Now()), err
}

// CheckMerge refuses to link two players who are in the same open tournament, or in too many between them.
func (hooks) CheckMerge(r db.Reader, m *account.Merger) error {
	mine, myOwn, err := tournamentsOf(r, m.From.ID, true)
	if err != nil {
		return err
	}
	theirs, theirOwn, err := tournamentsOf(r, m.Into.ID, true)
	if err != nil {
		return err
	}
	for _, e := range mine {
		if slices.ContainsFunc(theirs, func(other Entrant) bool { return other.Tournament == e.Tournament }) {
			return fault.Refuse(fault.Forbidden, "Both keys are in tournament %s. Link them once it is over.", e.Tournament)
		}
	}
	switch {
	case len(mine)+len(theirs) > maxEntered:
		return fault.Refuse(fault.TooMany,
			"Together you are in more than %d tournaments that are not over. Leave one that has not started, or wait.", maxEntered)
	// An admin may be past the limit already, and can still link a key that has created none.
	case len(myOwn) > 0 && len(theirOwn) > 0 && len(myOwn)+len(theirOwn) > maxCreated:
		return fault.Refuse(fault.TooMany, "Together you have more than %d tournaments that are not over. Stop one first.", maxCreated)
	}
	return nil
}

// tournamentsOf lists a player's entries, and the codes of the tournaments that they created.
func tournamentsOf(r db.Reader, player string, openOnly bool) (entries []Entrant, created []string, err error) {
	entries, err = entriesOf(r, player, openOnly)
	if err != nil {
		return nil, nil, err
	}
	created, err = createdBy(r, player, openOnly)
	return entries, created, err
}

func (hooks) Merge(tx *db.Tx, from, into string) error {
	_, err := moveEntries(tx, from, into, account.BatchRows)
	return err
}

// Clear passes some of a retired player's rows to their heir. With none, their results stay
// under no name, and they give up their place in any tournament that has not started.
func (hooks) Clear(tx *db.Tx, retired account.Player) (more bool, err error) {
	if retired.Heir == "" {
		if _, err := leaveWaiting(tx, retired.ID); err != nil {
			return true, err
		}
	}
	rows, err := moveEntries(tx, retired.ID, retired.Heir, account.BatchRows)
	return rows >= account.BatchRows, err
}

func (hooks) Export(r db.Reader, player string) ([]account.Section, error) {
	type entry struct {
		Code string `json:"code"`
		Results
	}
	entries, created, err := tournamentsOf(r, player, false)
	var exported []entry
	for _, e := range entries {
		exported = append(exported, entry{e.Tournament, e.Results})
	}
	return []account.Section{account.List("tournaments", exported), account.List("tournaments_created", created)}, err
}

func (h hooks) Withdraw(_ *account.Caller, player string) error { return h.service.withdraw(player) }

func (h hooks) LostKey(player string) error { return h.service.withdrawIfShutOut(player) }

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
		s.publishToList(t)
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
