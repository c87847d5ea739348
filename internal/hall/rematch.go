package hall

import (
	"errors"
	"slices"
	"strings"
)

// Rematch asks for, or accepts, another match with the people of a finished
// table. Every seat moves up by one.
func (v *Visit) Rematch(id string) (*Handle, error) {
	h, id := v.hall, tidyID(id)
	old, err := h.match(id)
	if err != nil {
		return nil, h.safe(orMissing(err, "There is no such match."))
	}
	if err := old.checkRematch(v.owner()); err != nil {
		return nil, err
	}
	offer := func(tx Tx, me Seat) (*Match, string, error) { return h.offerRematch(tx, id, me) }
	handle, err := v.openTable(offer)
	if errors.Is(err, ErrMissing) {
		// The offer was withdrawn as it was being accepted.
		handle, err = v.openTable(offer)
	}
	h.bus.publish(matchTopic(id))
	return handle, h.safe(orMissing(err, "There is no such match."))
}

func (h *Header) checkRematch(who owner) error {
	if h.Kind == Solo || h.Status != Over || h.seatOf(who) < 0 {
		return refuse(Forbidden, "A rematch is for a finished table at which you sat.")
	}
	return nil
}

// offerRematch adds the table that follows a match, or names the one that there is.
func (h *Hall) offerRematch(tx Tx, id string, me Seat) (added *Match, other string, err error) {
	old, err := tx.Match(id)
	if err == nil {
		err = old.checkRematch(me.owner())
	}
	if err != nil {
		return nil, "", err
	}
	if other, err := tx.MatchID(old.Rematch); !errors.Is(err, ErrMissing) {
		return nil, other, err
	}
	mine := old.seatOf(me.owner())
	if old.allDeclined(mine) {
		return nil, "", DeclinedError(old.decliners(mine))
	}
	kind := old.Kind
	if kind == Quick {
		kind = Public
	}
	m, err := h.newMatch(old.Game, kind, len(old.Seats), old.Clock)
	if err != nil {
		return nil, "", err
	}
	m.Previous = old.Code
	for i := range m.Seats {
		s := old.Seats[(i+1)%len(old.Seats)]
		keep := s.Level != "" || s.heldBy(me.owner())
		if !keep {
			if keep, err = h.canInvite(tx, s); err != nil {
				return nil, "", err
			}
		}
		// A merged player's second seat stays free.
		if keep && m.seatOf(s.owner()) < 0 {
			m.Seats[i] = Seat{Player: s.Player, Guest: s.Guest, Level: s.Level, Name: s.Name, Invited: s.person()}
		}
	}
	if err := h.addTable(tx, m, me); err != nil {
		return nil, "", err
	}
	linked := old.next()
	linked.Rematch, linked.Seats[mine].Declined = m.Code, false
	return m, "", tx.SaveMatch(old, linked)
}

// canInvite is false for someone who has said no, is deleted or banned, or has too many offers.
func (h *Hall) canInvite(tx Tx, s Seat) (bool, error) {
	if s.Player == "" || s.Declined {
		return s.Guest != "" && !s.Declined, nil
	}
	held, err := h.seatsOfActive(tx, s.Player)
	if CodeOf(err) != "" {
		return false, nil
	}
	return countSeats(held).invitations < MaxTables, err
}

// DeclinedError says that these people want no rematch.
func DeclinedError(names []string) error {
	return refuse(Declined, "%s said no to a rematch.", strings.Join(names, " and "))
}

// decliners names those who have said no to a rematch, but for one seat.
func (h *Header) decliners(except int) (names []string) {
	for i, s := range h.Seats {
		if s.Declined && i != except {
			names = append(names, s.Name)
		}
	}
	return names
}

// allDeclined says that a seat has nobody left to ask for a rematch.
func (h *Header) allDeclined(asker int) bool {
	for i, s := range h.Seats {
		if i != asker && s.owner() != (owner{}) && !s.Declined {
			return false
		}
	}
	return len(h.decliners(asker)) > 0
}

// Decline says no to a rematch, whether or not one is on offer yet. code is that
// of the finished table, or of the offer.
func (v *Visit) Decline(code string) error {
	h := v.hall
	err := v.guess(func() error {
		m, err := readByCode(h.store, code)
		if err == nil && m.Status == Waiting && m.Previous != "" {
			m, err = readByCode(h.store, m.Previous)
		}
		if err != nil {
			return err
		}
		return h.visitRoom(m.ID, v.decline)
	})
	return h.safe(orMissing(err, "No table has that code. It may have expired."))
}

// Decline is Visit.Decline for the finished table that is open.
func (h *Handle) Decline() error { return h.visit.hall.safe(h.visit.decline(h.room)) }

func (v *Visit) decline(finished *room) error {
	h, me := v.hall, v.owner()
	if _, err := h.store.MatchID(finished.match.Load().Code); errors.Is(err, ErrMissing) {
		return nil // a guests' table is not kept for long
	}
	err := finished.change(v.store, func(m *Match) error {
		if err := m.checkRematch(me); err != nil {
			return err
		}
		m.Seats[m.seatOf(me)].Declined = true
		return nil
	})
	if err != nil {
		return err
	}
	offer, err := h.store.MatchID(finished.match.Load().Rematch)
	if err == nil {
		err = h.visitRoom(offer, func(r *room) error { return r.change(v.store, func(m *Match) error { return m.decline(me) }) })
	}
	if errors.Is(err, ErrMissing) {
		return nil
	}
	return err
}

// decline gives up a rematch's seat, and closes the table if that leaves nobody to play.
func (m *Match) decline(who owner) error {
	if m.Status != Waiting {
		return errUnchanged
	}
	if err := m.vacate(m.seatOf(who)); err != nil {
		return err
	}
	if len(slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return !s.person() })) < 2 {
		m.Status = Closed
	}
	return nil
}

// deleteTable also takes the table off offer, if it was a rematch.
func deleteTable(tx Tx, m *Match) error {
	if err := tx.DeleteMatch(m.ID, m.Version); err != nil {
		return err
	}
	old, err := readByCode(tx, m.Previous)
	if errors.Is(err, ErrMissing) || errors.Is(err, ErrUnreadable) {
		return nil
	} else if err != nil {
		return err
	}
	unlinked := old.next()
	unlinked.Rematch = ""
	return tx.SaveMatch(old, unlinked)
}

func (h *Hall) tellOfferEnded(previous string) {
	// Without the notice, those who still see the offer make a new one by accepting it.
	if id, err := h.store.MatchID(previous); err == nil {
		h.bus.publish(matchTopic(id))
	}
}

// refusals remembers who has turned down the rematch that a handle is at.
type refusals struct {
	version int64
	names   []string
}

// declined names those who have said no: to the rematch that m is, or to one after it.
func (h *Handle) declined(m *Match) []string {
	switch {
	case m.Status == Over:
		return m.decliners(h.seat(m))
	case m.Status == Playing || m.Previous == "":
		return nil
	case h.refusals.version == m.Version:
		return h.refusals.names
	}
	if old, err := readByCode(h.visit.store, m.Previous); err == nil {
		for i, seat := range old.Seats {
			// Someone may have changed their mind.
			old.Seats[i].Declined = seat.Declined && m.seatOf(seat.owner()) < 0
		}
		h.refusals = refusals{m.Version, old.decliners(-1)}
	}
	return h.refusals.names
}
