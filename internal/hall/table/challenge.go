package table

import (
	"cmp"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// Challenges are allowed in a burst, and then one every challengeEvery. Each rings somebody's bell.
const (
	challengeBurst = 15
	challengeEvery = 30 * time.Second
)

// Challenge opens a table of two seats, and keeps one for the player of a name. If that
// very challenge is waiting, from either of them, it sits down there instead.
func (t *Tables) Challenge(name string, options Options) (*Handle, error) {
	m, err := t.service.newMatch(options.Game, options.kind(), 2, cmp.Or(options.Clock, match.DefaultClock))
	if err != nil {
		return nil, err
	}
	rival, err := t.Other(name)
	if err != nil {
		return nil, err
	}
	if t.HasBlocked(rival.ID) {
		return nil, fault.Refuse(fault.Forbidden, "You have blocked %s. Unblock them first.", rival.Name)
	}
	m.Challenge(match.Seat{Player: rival.ID, Name: rival.Name})
	handle, err := t.openTable(func(tx *db.Tx, me match.Seat) (*match.Match, string, error) {
		if waiting, err := t.service.findChallenge(tx, m, me); waiting != "" || err != nil {
			return nil, waiting, err
		}
		can, err := t.service.canInvite(tx, me, m.Seats[1])
		if err != nil {
			return nil, "", err
		}
		if !can {
			// It does not say why, so that nobody learns of a block.
			return nil, "", fault.Refuse(fault.Forbidden, "%s is not taking challenges from you just now.", rival.Name)
		}
		if !t.service.challenges.Allow(me.Player, t.Now()) {
			return nil, "", fault.Refuse(fault.TooMany, "That is too many challenges. Wait half a minute and try again.")
		}
		return m, "", t.service.addTable(tx, m, me)
	})
	return handle, t.Report(fault.OrMissing(err, "That challenge has just been withdrawn. Try again."))
}

// findChallenge names the challenge that waits with the same rival and terms, and refuses a second one of the visitor's.
func (s *Service) findChallenge(tx *db.Tx, wanted *match.Match, me match.Seat) (id string, err error) {
	rival := wanted.Seats[1]
	mine, err := s.Stored.Unfinished(tx, me.Player)
	for _, m := range mine {
		switch {
		case m.Offer() != match.Challenge || m.SeatOf(rival.Owner()) < 0:
		case m.Game.Info().ID() == wanted.Game.Info().ID() && m.Clock == wanted.Clock && m.Kind == wanted.Kind:
			return m.ID, nil
		case m.Seats[m.Host()].HeldBy(me.Owner()):
			err = fault.Refuse(fault.TooMany, "Your challenge to %s is still waiting, at table %s. Withdraw it first.", rival.Name, m.Code)
		}
	}
	return "", err
}

// turnAroundIfAway keeps a short clock from starting on someone who left their challenge long ago.
func (s *Service) turnAroundIfAway(m *match.Match, comer match.Owner) error {
	if seat := m.SeatOf(comer); seat < 0 || !m.Seats[seat].Invited || !m.NeedsChallenger(s.Now()) {
		return nil
	}
	online, err := s.Present.Online(m.Seats[m.Host()].Player)
	if err == nil && !online {
		m.TurnAround()
	}
	return err
}
