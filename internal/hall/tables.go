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
	handle, err := v.openTable(func(tx Tx, me Seat) (*Match, string, error) { return m, "", v.hall.addTable(tx, m, me) })
	return handle, v.hall.safe(err)
}

// openTable sits down at the table that choose adds, or else at the one that it
// names. Choosing in a transaction lets two who come at once find each other.
func (v *Visit) openTable(choose func(tx Tx, me Seat) (added *Match, other string, err error)) (*Handle, error) {
	h := v.hall
	me, err := v.seatAtTable()
	if err != nil {
		return nil, err
	}
	var m *Match
	var other string
	err = v.store.Update(func(tx Tx) (err error) {
		m, other, err = choose(tx, me)
		return err
	})
	if err != nil {
		return nil, err
	}
	if other != "" {
		return v.join(other)
	}
	v.store.meter.Charge(matchCost)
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

// seatAtTable is seat, for a table. A guest's tables are counted here, and a
// player's in the transaction that adds one.
func (v *Visit) seatAtTable() (Seat, error) {
	if v.Guest() && len(slices.DeleteFunc(headers(v.reckon().unfinished), func(m Header) bool { return m.Kind == Solo })) >= MaxTables {
		return Seat{}, tooManyTables()
	}
	seat, err := v.seat()
	seat.ByHand = !seat.Bot
	return seat, err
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
	// Asked first, so that a newcomer who is refused is not stored.
	_, err := r.match.Load().seatFor(v.owner())
	if err == nil {
		err = r.closeIfDeserted(v.store)
	}
	if err == nil {
		var me Seat
		if me, err = v.seatAtTable(); err == nil {
			err = r.change(v.store, func(m *Match) error { return v.hall.sit(m, me) })
		}
	}
	if err != nil && !errors.Is(err, errUnchanged) {
		r.release()
		return nil, err
	}
	return v.open(r, false), nil
}

// closeIfDeserted closes a table that needs its people present, if they went with a server that died.
func (r *room) closeIfDeserted(store meteredStore) error {
	return r.change(store, func(m *Match) error {
		if !m.needsPresence() || r.hall.now().Sub(m.Created) < settlingIn {
			return errUnchanged
		}
		r.crowd.stale.Store(true)
		if present, _ := r.attendance(m); slices.Contains(present, true) || r.crowd.stale.Load() {
			return errUnchanged
		}
		m.Status = Closed
		return nil
	})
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
func (v *Visit) Join(code string) (*Handle, error) {
	// One's own seat is no guess, however often the neighbours have guessed wrong.
	mine, err := v.unfinished()
	if at := slices.IndexFunc(mine, func(m Header) bool { return m.Kind != Solo && m.Code == tidyCode(code) }); err == nil && at >= 0 {
		return v.Resume(mine[at].ID)
	}
	return v.byCode(code, v.join)
}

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

// readByCode reads a table without opening it.
func readByCode(r Reader, code string) (*Match, error) {
	id, err := r.MatchID(tidyCode(code))
	if err != nil {
		return nil, err
	}
	return r.Match(id)
}
