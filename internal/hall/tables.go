package hall

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// TableOptions describes a table to host. Zero seats are two, and a zero clock is DefaultClock.
type TableOptions struct {
	Game      engine.Game
	Seats     int
	Computers int
	Clock     time.Duration
	Private   bool
}

// Host opens a table and sits at it. The match starts when the seats are full.
func (v *Visit) Host(options TableOptions) (*Handle, error) {
	kind, clock := Public, cmp.Or(options.Clock, DefaultClock)
	if options.Private {
		kind = Private
	}
	if clock < MinClock || clock > MaxClock {
		return nil, refuse(Invalid, "A clock is from 15 seconds to 24 hours.")
	}
	m, err := v.hall.newMatch(options.Game, kind, cmp.Or(options.Seats, engine.MinSeats), clock.Truncate(time.Second))
	if err != nil {
		return nil, err
	}
	if options.Computers < 0 || options.Computers >= len(m.Seats) {
		return nil, refuse(Invalid, "A table of %d seats takes 0 to %d computers.", len(m.Seats), len(m.Seats)-1)
	}
	for i := len(m.Seats) - options.Computers; i < len(m.Seats); i++ {
		m.Seats[i] = m.computer(engine.Classic)
	}
	handle, err := v.openTable(m, func(Tx) (string, error) { return "", nil }, nil)
	return handle, v.hall.safe(err)
}

// openTable seats the visit at the new table m and stores it, unless instead
// names a table to join. Both instead and then run in the storing transaction.
func (v *Visit) openTable(m *Match, instead func(Tx) (id string, err error), then func(Tx) error) (*Handle, error) {
	h := v.hall
	me, err := v.seatAtTable("")
	if err != nil {
		return nil, err
	}
	if err := h.sit(m, me); err != nil {
		return nil, err
	}
	var other string
	err = h.store.Update(func(tx Tx) (err error) {
		if other, err = instead(tx); err != nil || other != "" {
			return err
		}
		if err := h.addTable(tx, m); err != nil || then == nil {
			return err
		}
		return then(tx)
	})
	if err != nil {
		return nil, err
	}
	if other != "" {
		return v.join(other)
	}
	h.tell(nil, m)
	r, err := h.room(m.ID, m)
	if err != nil {
		return nil, err
	}
	return v.open(r, false), nil
}

// seat returns the visit as a seat's occupant, storing a new player first.
func (v *Visit) seat() (Seat, error) {
	if err := v.checkPresent(); err != nil {
		return Seat{}, err
	}
	if !v.Guest() && v.me().ID == "" {
		if err := v.edit(func(Tx, *Player) error { return nil }); err != nil {
			return Seat{}, err
		}
	}
	me := v.owner()
	return Seat{Player: me.player, Guest: me.guest, Name: v.Name(), Bot: v.bot}, nil
}

// seatAtTable is seat, within MaxTables. The table with id does not count.
func (v *Visit) seatAtTable(id string) (Seat, error) {
	mine, err := v.unfinished()
	if err != nil {
		return Seat{}, err
	}
	if !slices.ContainsFunc(mine, func(m Header) bool { return m.ID == id }) &&
		len(slices.DeleteFunc(mine, func(m Header) bool { return m.Kind == Solo })) >= MaxTables {
		return Seat{}, refuse(TooMany, "You sit at %d tables already. Finish or leave one first.", MaxTables)
	}
	return v.seat()
}

func (v *Visit) join(id string) (*Handle, error) {
	r, err := v.hall.reread(id)
	if err != nil {
		return nil, err
	}
	return v.takeSeat(r)
}

// takeSeat turns a room that the caller holds into a seated handle, or releases it.
func (v *Visit) takeSeat(r *room) (*Handle, error) {
	m := r.match.Load()
	var err error
	if seat := m.seatOf(v.owner()); seat < 0 || m.Seats[seat].Invited {
		var me Seat
		if me, err = v.seatAtTable(r.id); err == nil {
			err = r.change(func(m *Match) error { return v.hall.sit(m, me) })
		}
	}
	if err != nil {
		r.release()
		return nil, err
	}
	return v.open(r, false), nil
}

// byCode opens the table that has a code.
func (v *Visit) byCode(code string, open func(id string) (*Handle, error)) (handle *Handle, err error) {
	err = v.guess(func() error {
		id, err := v.hall.store.MatchID(cmp.Or(tidyCode(code), "?"))
		if err == nil {
			handle, err = open(id)
		}
		return err
	})
	return handle, v.hall.safe(orMissing(err, "No table has that code. It may have expired."))
}

// Join takes a free seat at a table, or goes back to the visit's own.
func (v *Visit) Join(code string) (*Handle, error) { return v.byCode(code, v.join) }

// Watch looks on at a table. The code of a private one is its only guard.
func (v *Visit) Watch(code string) (*Handle, error) {
	return v.byCode(code, func(id string) (*Handle, error) {
		r, err := v.hall.reread(id)
		if err != nil {
			return nil, err
		}
		return v.open(r, true), nil
	})
}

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
