package hall

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/inbox"
)

// Challenges are allowed in a burst, and then one every challengeEvery. Each rings somebody's bell.
const (
	challengeBurst = 15
	challengeEvery = 30 * time.Second
)

// Challenge opens a table of two seats, and keeps one for the player of a name. If that
// very challenge is waiting, from either of them, it sits down there instead.
func (t Tables) Challenge(name string, options TableOptions) (*Handle, error) {
	h := t.hall
	m, err := h.newMatch(options.Game, options.kind(), 2, cmp.Or(options.Clock, match.DefaultClock))
	if err != nil {
		return nil, err
	}
	rival, err := t.visit.People.Other(name)
	if err != nil {
		return nil, err
	}
	if t.visit.hasBlocked(rival.ID) {
		return nil, fault.Refuse(fault.Forbidden, "You have blocked %s. Unblock them first.", rival.Name)
	}
	m.Challenge(match.Seat{Player: rival.ID, Name: rival.Name})
	handle, err := t.openTable(func(tx Tx, me match.Seat) (*match.Match, string, error) {
		if waiting, err := findChallenge(tx, m, me); waiting != "" || err != nil {
			return nil, waiting, err
		}
		if can, err := h.canInvite(tx, me, m.Seats[1]); !can {
			// It does not say why, so that nobody learns of a block.
			return nil, "", cmp.Or(err, fault.Refuse(fault.Forbidden, "%s is not taking challenges from you just now.", rival.Name))
		}
		if !h.challenges.Allow(me.Player, h.now()) {
			return nil, "", fault.Refuse(fault.TooMany, "That is too many challenges. Wait half a minute and try again.")
		}
		return m, "", h.addTable(tx, m, me)
	})
	return handle, h.report(fault.OrMissing(err, "That challenge has just been withdrawn. Try again."))
}

// findChallenge names the challenge that waits with the same rival and terms, and refuses a second one of the visitor's.
func findChallenge(tx Tx, wanted *match.Match, me match.Seat) (id string, err error) {
	rival := wanted.Seats[1]
	mine, err := tx.Unfinished(me.Player)
	for _, m := range mine {
		switch {
		case !m.IsChallenge() || m.SeatOf(rival.Owner()) < 0:
		case m.Game.Info().ID() == wanted.Game.Info().ID() && m.Clock == wanted.Clock && m.Kind == wanted.Kind:
			return m.ID, nil
		case m.Seats[m.Host()].HeldBy(me.Owner()):
			err = fault.Refuse(fault.TooMany, "Your challenge to %s is still waiting, at table %s. Withdraw it first.", rival.Name, m.Code)
		}
	}
	return "", err
}

// turnAroundIfAway keeps a short clock from starting on someone who left their challenge long ago.
func (h *Hall) turnAroundIfAway(m *match.Match, comer match.Owner) error {
	if seat := m.SeatOf(comer); seat < 0 || !m.Seats[seat].Invited || !m.NeedsChallenger(h.now()) {
		return nil
	}
	online, err := h.present.Online(m.Seats[m.Host()].Player)
	if err == nil && !online {
		m.TurnAround()
	}
	return err
}

// declineChallenge closes a challenge, for either of its players. Its maker is told of a no.
func (t Tables) declineChallenge(id string) error {
	h, me := t.hall, t.visit.owner()
	var before match.Header
	err := t.visit.update(func(tx Tx) (err error) {
		if before, err = tx.Header(id); err != nil {
			return err
		}
		if !before.IsChallenge() || before.SeatOf(me) < 0 {
			return fault.Refuse(fault.Forbidden, "No challenge or rematch waits for you at that table.")
		}
		if maker := before.Seats[before.Host()].Player; maker != me.Player {
			if err := inbox.Send(tx, inbox.Declined, &before, maker, me.Player, h.now()); err != nil {
				return err
			}
		}
		return deleteTable(tx, before)
	})
	if err == nil {
		h.tellClosed(before)
	}
	return err
}

// endOffersWith says no to a player's challenges and rematches, and withdraws a challenge to them.
func (t Tables) endOffersWith(player string) error {
	me := t.visit.owner()
	invitesMe := func(s match.Seat) bool { return s.Invited && s.HeldBy(me) }
	mine, err := t.visit.Matches.unfinished()
	for _, m := range mine {
		if (m.IsChallenge() || slices.ContainsFunc(m.Seats, invitesMe)) && m.SeatOf(match.Owner{Player: player}) >= 0 {
			if failure := t.declineTable(m.Code); !errors.Is(failure, fault.ErrMissing) {
				err = cmp.Or(err, failure)
			}
		}
	}
	return err
}

// declinedChallenge names who said no to the challenge that a handle was waiting at.
func (h *Handle) declinedChallenge(m *match.Match) []string {
	if h.refusals.names != nil || h.seat(m) < 0 {
		return h.refusals.names
	}
	h.visit.Inbox.Outdate()
	items, _ := h.visit.Inbox.Items() // if the store is away, the table has only closed
	if at := slices.IndexFunc(items, func(i inbox.Item) bool { return i.Kind == inbox.Declined && i.Table.Match == m.ID }); at >= 0 {
		h.refusals.names = []string{items[at].Name}
	}
	return h.refusals.names
}
