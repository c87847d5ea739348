package table

import (
	"errors"
	"slices"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/table/stored"
)

// Decline says no to a challenge, or to a rematch whether or not one is on offer yet.
// code is that of the offer, or of the finished table.
func (t *Tables) Decline(code string) error {
	err := t.Guess(func() error { return t.declineTable(code) })
	return t.Report(fault.OrMissing(err, "No table has that code. It may have expired."))
}

func (t *Tables) declineTable(code string) error {
	m, err := t.service.Stored.HeaderByCode(t.DB, code)
	if err != nil {
		return err
	}
	if m.Offer() == match.Rematch {
		m, err = t.service.Stored.HeaderByCode(t.DB, m.Previous)
		if err != nil {
			return err
		}
	}
	if m.Status != match.Over {
		return t.declineChallenge(m.ID)
	}
	return t.service.rooms.use(m.ID, t.declineRematch)
}

// Decline is Tables.Decline for the finished table that is open.
func (h *Handle) Decline() error { return h.tables.Report(h.tables.declineRematch(h.room)) }

func (t *Tables) declineRematch(finished *room) error {
	me := t.owner()
	if _, err := stored.MatchID(t.DB, finished.match.Load().Code); errors.Is(err, fault.ErrMissing) {
		return nil // a guests' table is not kept for long
	}
	err := finished.change(t.Caller, func(m *match.Match) error {
		if err := m.CheckRematch(me); err != nil {
			return err
		}
		seat := &m.Seats[m.SeatOf(me)]
		if seat.Declined {
			return match.ErrUnchanged
		}
		seat.Declined = true
		return nil
	})
	if err != nil {
		return err
	}
	offer, err := stored.MatchID(t.DB, finished.match.Load().Rematch)
	if err == nil {
		err = t.service.rooms.change(t.Caller, offer, func(m *match.Match) error { return m.DeclineOffer(me) })
	}
	if errors.Is(err, fault.ErrMissing) {
		return nil
	}
	return err
}

// declineChallenge closes a challenge, for either of its players. Its maker is told of a no.
func (t *Tables) declineChallenge(id string) error {
	me := t.owner()
	var before match.Header
	err := t.Update(func(tx *db.Tx) (err error) {
		before, err = t.service.Stored.Header(tx, id)
		if err != nil {
			return err
		}
		if before.Offer() != match.Challenge || before.SeatOf(me) < 0 {
			return fault.Refuse(fault.Forbidden, "No challenge or rematch waits for you at that table.")
		}
		if maker := before.Seats[before.Host()].Player; maker != me.Player {
			if err := sendLetter(tx, Declined, &before, maker, me.Player, t.Now()); err != nil {
				return err
			}
		}
		return t.service.deleteTable(tx, before)
	})
	if err == nil {
		t.service.TellClosed(before)
	}
	return err
}

// EndOffersWith says no to a player's challenges and rematches, and withdraws a challenge to them.
func (t *Tables) EndOffersWith(player string) error {
	me := t.owner()
	invitesMe := func(s match.Seat) bool { return s.Invited && s.HeldBy(me) }
	mine, err := t.Unfinished()
	if err != nil {
		return t.Report(err)
	}
	for _, m := range mine {
		isOffer := m.Offer() == match.Challenge || slices.ContainsFunc(m.Seats, invitesMe)
		if !isOffer || m.SeatOf(match.Owner{Player: player}) < 0 {
			continue
		}
		failure := t.declineTable(m.Code)
		if err == nil && !errors.Is(failure, fault.ErrMissing) {
			err = failure
		}
	}
	return t.Report(err)
}

// refusals remembers who has turned down the rematch that a handle is at.
type refusals struct {
	version int64
	names   []string
}

// declined names those who have said no: to the rematch or challenge that m is, or to a rematch after it.
func (h *Handle) declined(m *match.Match) []string {
	switch {
	case m.Status == match.Over:
		return m.Decliners(h.seat(m))
	case m.Status == match.Closed && m.Offer() != match.Rematch:
		return h.declinedChallenge(m)
	case m.Offer() != match.Rematch:
		return nil
	case h.refusals.version == m.Version:
		return h.refusals.names
	}
	if old, err := h.tables.service.Stored.HeaderByCode(h.tables.DB, m.Previous); err == nil {
		for i, seat := range old.Seats {
			// Someone may have changed their mind.
			old.Seats[i].Declined = seat.Declined && m.SeatOf(seat.Owner()) < 0
		}
		h.refusals = refusals{m.Version, old.Decliners(-1)}
	}
	return h.refusals.names
}

// declinedChallenge names who said no to the challenge that a handle was waiting at.
func (h *Handle) declinedChallenge(m *match.Match) []string {
	if h.refusals.names != nil || h.seat(m) < 0 {
		return h.refusals.names
	}
	h.tables.Inbox.Outdate()
	items, _ := h.tables.Inbox.Items() // if the database is away, the table has only closed
	if at := slices.IndexFunc(items, func(i InboxItem) bool { return i.Kind == Declined && i.Table.Match == m.ID }); at >= 0 {
		h.refusals.names = []string{items[at].Name}
	}
	return h.refusals.names
}
