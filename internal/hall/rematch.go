package hall

import "errors"

// Rematch asks for, or accepts, another match with the people of a finished
// table. Every seat moves up by one.
func (v *Visit) Rematch(id string) (*Handle, error) {
	h := v.hall
	var handle *Handle
	err := h.visitRoom(tidyID(id), func(r *room) (err error) {
		if handle, err = v.rematch(r.match.Load()); err == nil {
			h.bus.publish(matchTopic(r.id))
		}
		return err
	})
	return handle, h.safe(orMissing(err, "There is no such match."))
}

func (v *Visit) rematch(old *Match) (*Handle, error) {
	if old.Kind == Solo || old.Status != Over || old.seatOf(v.owner()) < 0 {
		return nil, refuse(Forbidden, "A rematch is for a finished table at which you sat.")
	}
	kind := old.Kind
	if kind == Quick {
		kind = Public
	}
	m, err := v.hall.newMatch(old.Game, kind, len(old.Seats), old.Clock)
	if err != nil {
		return nil, err
	}
	m.Previous = old.Code
	for i := range m.Seats {
		s := old.Seats[(i+1)%len(old.Seats)]
		// A deleted player's seat stays free, and so does a merged player's second one.
		if s.Level != "" || (s.Player != "" || s.Guest != "") && m.seatOf(owner{s.Player, s.Guest}) < 0 {
			m.Seats[i] = Seat{Player: s.Player, Guest: s.Guest, Level: s.Level, Name: s.Name, Invited: s.person()}
		}
	}
	asked := func(tx Tx) (id string, err error) {
		if old, err = tx.Match(old.ID); err != nil || old.Rematch == "" {
			return "", err
		}
		if id, err = tx.MatchID(old.Rematch); errors.Is(err, ErrMissing) {
			return "", nil
		}
		return id, err
	}
	return v.openTable(m, asked, func(tx Tx) error {
		linked := old.next()
		linked.Rematch = m.Code
		return tx.SaveMatch(old, linked)
	})
}
