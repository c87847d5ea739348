package hall

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/codes"
	"arcade.example/arcade/internal/hall/match"
)

// Tables is a visit's ways into a match.
type Tables struct {
	hall  *Hall
	visit *Visit
}

// TableOptions describes a table to host. Zero seats are two, and a zero clock is DefaultClock.
type TableOptions struct {
	Game      engine.Game
	Seats     int
	Computers int
	Clock     time.Duration
	Private   bool
}

func (o TableOptions) kind() match.Kind {
	if o.Private {
		return match.Private
	}
	return match.Public
}

// Host opens a table and sits at it. The match starts when the seats are full.
func (t Tables) Host(options TableOptions) (*Handle, error) {
	m, err := t.hall.newMatch(options.Game, options.kind(), cmp.Or(options.Seats, engine.MinSeats), cmp.Or(options.Clock, match.DefaultClock))
	if err != nil {
		return nil, err
	}
	if options.Computers < 0 || options.Computers >= len(m.Seats) {
		return nil, fault.Refuse(fault.Invalid, "A table of %d seats takes 0 to %d computers.", len(m.Seats), len(m.Seats)-1)
	}
	for i := len(m.Seats) - options.Computers; i < len(m.Seats); i++ {
		m.Seats[i] = m.Computer(engine.Classic)
	}
	handle, err := t.openTable(func(tx Tx, me match.Seat) (*match.Match, string, error) { return m, "", t.hall.addTable(tx, m, me) })
	return handle, t.hall.report(err)
}

// openTable sits down at the table that choose adds, or else at the one that it
// names. Choosing in a transaction lets two who come at once find each other.
func (t Tables) openTable(choose func(tx Tx, me match.Seat) (added *match.Match, other string, err error)) (*Handle, error) {
	h := t.hall
	me, err := t.seatAtTable()
	if err != nil {
		return nil, err
	}
	var m *match.Match
	var other string
	err = t.visit.store.Update(func(tx Tx) (err error) {
		m, other, err = choose(tx, me)
		return err
	})
	if err != nil {
		return nil, err
	}
	if other != "" {
		return t.join(other)
	}
	t.visit.store.meter.Charge(matchCost)
	h.tell(nil, m)
	r, err := h.rooms.open(m.ID, m)
	if err != nil {
		return nil, err
	}
	return t.visit.open(r, false), nil
}

// seat returns the visit as a seat's occupant, storing a new player first.
func (t Tables) seat() (match.Seat, error) {
	if err := t.visit.checkPresent(); err != nil {
		return match.Seat{}, err
	}
	if err := t.visit.Account.Enrol(); err != nil {
		return match.Seat{}, err
	}
	me := t.visit.owner()
	return match.Seat{Player: me.Player, Guest: me.Guest, Name: t.visit.Account.Name(), Bot: t.visit.bot}, nil
}

// seatAtTable is seat, for a table. A guest's tables are counted here, and a
// player's in the transaction that adds one.
func (t Tables) seatAtTable() (match.Seat, error) {
	if err := match.CountSeats(t.visit.guest.held()).CheckRoom(); err != nil {
		return match.Seat{}, err
	}
	seat, err := t.seat()
	seat.ByHand = !seat.Bot
	return seat, err
}

func (t Tables) join(id string) (*Handle, error) {
	r, err := t.hall.rooms.reread(id)
	if err != nil {
		return nil, err
	}
	return t.takeSeat(r)
}

// takeSeat turns a room that the caller holds into a seated handle, or releases it.
func (t Tables) takeSeat(r *room) (*Handle, error) {
	// Asked first, so that a newcomer who is refused is not stored.
	_, err := r.match.Load().SeatFor(t.visit.owner())
	if err == nil {
		err = r.closeIfDeserted(t.visit.store)
	}
	if err == nil {
		var me match.Seat
		if me, err = t.seatAtTable(); err == nil {
			err = r.change(t.visit.store, func(m *match.Match) error {
				if err := t.hall.turnAroundIfAway(m, me.Owner()); err != nil {
					return err
				}
				return m.Sit(me, t.hall.now(), t.hall.codes.Seed)
			})
		}
	}
	if err != nil && !errors.Is(err, match.ErrUnchanged) {
		r.release()
		return nil, err
	}
	return t.visit.open(r, false), nil
}

// closeIfDeserted closes a table that needs its people present, if they went with a server that died.
func (r *room) closeIfDeserted(store meteredStore) error {
	return r.change(store, func(m *match.Match) error {
		if !m.NeedsPresence() || r.hall.now().Sub(m.Created) < settlingIn {
			return match.ErrUnchanged
		}
		r.attendance.Outdate()
		if present, _ := r.whoIsHere(m); slices.Contains(present, true) || r.attendance.Outdated() {
			return match.ErrUnchanged
		}
		m.Status = match.Closed
		return nil
	})
}

// byCode opens the table that has a code.
func (t Tables) byCode(code string, open func(id string) (*Handle, error)) (handle *Handle, err error) {
	err = t.visit.guess(func() error {
		id, err := t.hall.store.MatchID(cmp.Or(codes.Tidy(code), "?"))
		if err == nil {
			handle, err = open(id)
		}
		return err
	})
	return handle, t.hall.report(fault.OrMissing(err, "No table has that code. It may have expired."))
}

// Join takes a free seat at a table, or goes back to the visit's own.
func (t Tables) Join(code string) (*Handle, error) {
	// One's own seat is no guess, however often the neighbours have guessed wrong.
	mine, err := t.visit.Matches.unfinished()
	if at := slices.IndexFunc(mine, func(m match.Header) bool { return m.Kind != match.Solo && m.Code == codes.Tidy(code) }); err == nil && at >= 0 {
		return t.Resume(mine[at].ID)
	}
	return t.byCode(code, t.join)
}

// Watch looks on at a table. The code of a private one is its only guard.
func (t Tables) Watch(code string) (*Handle, error) {
	return t.byCode(code, func(id string) (*Handle, error) {
		r, err := t.hall.rooms.reread(id)
		if err != nil {
			return nil, err
		}
		return t.visit.open(r, true), nil
	})
}

// Resume opens one of the visit's matches by its id, as Unfinished lists them.
func (t Tables) Resume(id string) (*Handle, error) {
	r, err := t.hall.rooms.reread(codes.TidyID(id))
	if err == nil && r.match.Load().SeatOf(t.visit.owner()) < 0 {
		r.release()
		err = fault.ErrMissing
	}
	if err == nil {
		var handle *Handle
		if handle, err = t.takeSeat(r); err == nil {
			return handle, nil
		}
	}
	if errors.Is(err, fault.ErrMissing) {
		return nil, fault.Refuse(fault.NotFound, "You have no seat in that match.")
	}
	return nil, t.hall.report(err)
}

// headerByCode reads a table without replaying it.
func headerByCode(r Reader, code string) (match.Header, error) {
	id, err := r.MatchID(codes.Tidy(code))
	if err != nil {
		return match.Header{}, err
	}
	return r.Header(id)
}
