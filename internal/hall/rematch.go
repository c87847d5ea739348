package hall

import (
	"cmp"
	"errors"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/tournament"
)

// Rematch asks for, or accepts, another match with the people of a finished
// table. Every seat moves up by one.
func (t Tables) Rematch(id string) (*Handle, error) {
	h, id := t.hall, codes.TidyID(id)
	old, err := h.readMatch(id)
	if err != nil {
		return nil, h.report(fault.OrMissing(err, "There is no such match."))
	}
	if err := old.CheckRematch(t.visit.owner()); err != nil {
		return nil, err
	}
	offer := func(tx Tx, me match.Seat) (*match.Match, string, error) { return h.offerRematch(tx, id, me) }
	handle, err := t.openTable(offer)
	if errors.Is(err, fault.ErrMissing) {
		// The offer was withdrawn as it was being accepted.
		handle, err = t.openTable(offer)
	}
	h.bus.Publish(matchTopic(id))
	return handle, h.report(fault.OrMissing(err, "There is no such match."))
}

// offerRematch adds the table that follows a match, or names the one that there is.
func (h *Hall) offerRematch(tx Tx, id string, me match.Seat) (added *match.Match, other string, err error) {
	old, err := tx.Header(id)
	if err == nil {
		err = old.CheckRematch(me.Owner())
	}
	if err != nil {
		return nil, "", err
	}
	if other, err := tx.MatchID(old.Rematch); !errors.Is(err, fault.ErrMissing) {
		return nil, other, err
	}
	mine := old.SeatOf(me.Owner())
	if old.AllDeclined(mine) {
		return nil, "", match.DeclinedError(old.Decliners(mine), false)
	}
	if other := old.Seats[len(old.Seats)-1-mine]; len(old.Seats) == 2 {
		// A block reads as a no.
		if blocked, err := tx.EitherBlocks(me.Player, other.Player); blocked || err != nil {
			return nil, "", cmp.Or(err, match.DeclinedError([]string{other.Name}, false))
		}
	}
	kind := old.Kind
	if kind == match.Quick {
		kind = match.Public
	}
	m, err := h.newMatch(old.Game, kind, len(old.Seats), old.Clock)
	if err != nil {
		return nil, "", err
	}
	m.Previous, m.First = old.Code, old.Series()
	for i := range m.Seats {
		was := (i + 1) % len(old.Seats)
		s := old.Seats[was]
		keep := s.Level != "" || s.HeldBy(me.Owner())
		if !keep {
			if keep, err = h.canInvite(tx, me, s); err != nil {
				return nil, "", err
			}
		}
		// A merged player's second seat stays free.
		if keep && m.SeatOf(s.Owner()) < 0 {
			m.Seats[i] = match.Seat{Player: s.Player, Guest: s.Guest, Level: s.Level, Name: s.Name, Invited: s.Person(), EarlierWins: old.SeriesWins()[was]}
		}
	}
	if err := h.addTable(tx, m, me); err != nil {
		return nil, "", err
	}
	if err := tx.ClearDeclined(old.ID, mine); err != nil {
		return nil, "", err
	}
	return m, "", tx.SetRematch(old.ID, m.Code)
}

// canInvite is false for someone who has said no, is deleted, banned or blocked, or has too many offers.
func (h *Hall) canInvite(tx Tx, by, s match.Seat) (bool, error) {
	if s.Player == "" || s.Declined {
		return s.Guest != "" && !s.Declined, nil
	}
	if blocked, err := tx.EitherBlocks(by.Player, s.Player); blocked || err != nil {
		return false, err
	}
	held, err := h.seatsOfActive(tx, s.Player)
	if fault.CodeOf(err) != "" {
		return false, nil
	}
	return err == nil && match.CountSeats(held).Invitations < match.MaxTables, err
}

// Decline says no to a challenge, or to a rematch whether or not one is on offer yet.
// code is that of the offer, or of the finished table.
func (t Tables) Decline(code string) error {
	err := t.visit.guess(func() error { return t.declineTable(code) })
	return t.hall.report(fault.OrMissing(err, "No table has that code. It may have expired."))
}

func (t Tables) declineTable(code string) error {
	m, err := headerByCode(t.hall.store, code)
	switch {
	case err != nil:
	case m.Status == match.Waiting && m.Previous != "":
		m, err = headerByCode(t.hall.store, m.Previous)
	case m.Status != match.Over:
		return t.declineChallenge(m.ID)
	}
	if err != nil {
		return err
	}
	return t.hall.rooms.visit(m.ID, t.decline)
}

// Decline is Tables.Decline for the finished table that is open.
func (h *Handle) Decline() error { return h.visit.hall.report(h.visit.Tables.decline(h.room)) }

func (t Tables) decline(finished *room) error {
	h, me := t.hall, t.visit.owner()
	if _, err := h.store.MatchID(finished.match.Load().Code); errors.Is(err, fault.ErrMissing) {
		return nil // a guests' table is not kept for long
	}
	err := finished.change(t.visit.store, func(m *match.Match) error {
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
	offer, err := h.store.MatchID(finished.match.Load().Rematch)
	if err == nil {
		err = h.rooms.visit(offer, func(r *room) error {
			return r.change(t.visit.store, func(m *match.Match) error { return m.DeclineOffer(me) })
		})
	}
	if errors.Is(err, fault.ErrMissing) {
		return nil
	}
	return err
}

// deleteTable also takes the table off offer if it was a rematch, and frees a tournament's players.
func deleteTable(tx Tx, m match.Header) error {
	if err := tx.DeleteMatch(m.ID, m.Version); err != nil {
		return err
	}
	if err := tournament.Release(tx, &m); err != nil {
		return err
	}
	old, err := headerByCode(tx, m.Previous)
	if errors.Is(err, fault.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	return tx.SetRematch(old.ID, "")
}

func (h *Hall) tellOfferEnded(previous string) {
	// Without the notice, those who still see the offer make a new one by accepting it.
	if id, err := h.store.MatchID(previous); err == nil {
		h.bus.Publish(matchTopic(id))
	}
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
	case m.Status == match.Closed && m.Previous == "":
		return h.declinedChallenge(m)
	case m.Status == match.Playing || m.Previous == "":
		return nil
	case h.refusals.version == m.Version:
		return h.refusals.names
	}
	if old, err := headerByCode(h.visit.store, m.Previous); err == nil {
		for i, seat := range old.Seats {
			// Someone may have changed their mind.
			old.Seats[i].Declined = seat.Declined && m.SeatOf(seat.Owner()) < 0
		}
		h.refusals = refusals{m.Version, old.Decliners(-1)}
	}
	return h.refusals.names
}
