package hall

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// newMatch returns a match whose seats are all free.
func (h *Hall) newMatch(game engine.Game, kind Kind, seats int, clock time.Duration) (m *Match, err error) {
	m = &Match{Seed: h.newSeed()}
	m.Header = Header{ID: h.newID(), Game: game, Kind: kind, Status: Waiting, Clock: clock, Created: h.now(), Version: 1}
	if m.Play, err = engine.NewMatch(game, seats, m.Seed); err != nil {
		return nil, refuse(Invalid, "A table has %d to %d seats.", engine.MinSeats, engine.MaxSeats)
	}
	m.Seats = make([]Seat, seats)
	if kind != Solo {
		m.Deadline = m.Created.Add(max(tableWait, clock))
	}
	return m, nil
}

// addTable seats the host at a new table, and stores it under a code that no other has.
func (h *Hall) addTable(tx Tx, m *Match, host Seat) error {
	if err := h.sit(m, host); err != nil {
		return err
	}
	if err := h.checkTableSeats(tx, newlySeated(nil, m.Seats)); err != nil {
		return err
	}
	length := publicCodeLength
	if m.Kind == Private {
		length = secretLength
	}
	for {
		m.Code = h.newCode(length)
		if _, err := tx.MatchID(m.Code); errors.Is(err, ErrMissing) {
			return tx.AddMatch(m)
		} else if err != nil {
			return err
		}
	}
}

// computer returns a computer's seat, named apart from those already seated.
func (h *Header) computer(level engine.Level) Seat {
	seat := Seat{Level: level, Name: "Computer"}
	for n := 2; slices.ContainsFunc(h.Seats, func(s Seat) bool { return s.Name == seat.Name }); n++ {
		seat.Name = fmt.Sprint("Computer ", n)
	}
	return seat
}

// host is who may start the table, or the seat count if nobody has sat down.
func (h *Header) host() int {
	seat := slices.IndexFunc(h.Seats, func(s Seat) bool { return s.Host })
	if seat < 0 {
		seat = slices.IndexFunc(h.Seats, Seat.seated)
	}
	if seat < 0 {
		return len(h.Seats)
	}
	return seat
}

// seatFor returns the seat that someone would take, or errUnchanged if they have taken one.
func (h *Header) seatFor(who owner) (int, error) {
	seat := h.seatOf(who)
	switch {
	case h.Status == Closed:
		return 0, ErrMissing
	case seat >= 0 && !h.Seats[seat].Invited:
		return 0, errUnchanged
	case h.Status == Over:
		return 0, refuse(TableFull, "That match is over.")
	case seat < 0:
		seat = slices.IndexFunc(h.Seats, Seat.free)
	}
	if seat < 0 {
		return 0, refuse(TableFull, "That table is full. You can still watch it.")
	}
	return seat, nil
}

func (h *Hall) sit(m *Match, who Seat) error {
	seat, err := m.seatFor(who.owner())
	if err != nil {
		return err
	}
	m.Seats[seat] = who
	m.keepHost()
	return h.startIfFull(m, h.now())
}

func (h *Hall) startIfFull(m *Match, now time.Time) error {
	if slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.free() || s.Invited }) {
		return nil
	}
	// A rematch has rotated its seats instead.
	if m.Kind != Solo && m.Previous == "" && !m.Game.Info().Simultaneous {
		rand.New(rand.NewChaCha8(h.newSeed())).Shuffle(len(m.Seats), func(a, b int) {
			m.Seats[a], m.Seats[b] = m.Seats[b], m.Seats[a]
		})
	}
	m.Status = Playing
	m.startClock(now)
	return m.advance(now, false)
}

func (m *Match) vacate(seat int) error {
	if seat < 0 || m.Status == Closed {
		return errUnchanged
	}
	if m.Status != Waiting {
		return refuse(Forbidden, "The match has started. Resign to leave it.")
	}
	m.Seats[seat] = Seat{}
	m.keepHost()
	return nil
}

// stepAway gives up the seat of someone who has stopped waiting, if it needs them there.
func (m *Match) stepAway(seat int) error {
	if seat < 0 || !m.needsPresence() || m.Seats[seat].Invited {
		return errUnchanged
	}
	return m.vacate(seat)
}

// keepHost marks the host, so that a later arrival in a lower seat does not take
// over. It closes a table at which nobody sits.
func (m *Match) keepHost() {
	if host := m.host(); host < len(m.Seats) {
		m.Seats[host].Host = true
	} else {
		m.Status = Closed
	}
}

// withdraw takes someone who cannot come back out of a table, and out of any rematch of it.
func (r *room) withdraw(store meteredStore, who owner) error {
	return r.change(store, func(m *Match) error {
		seat := m.seatOf(who)
		if m.Status == Waiting && m.Previous != "" {
			return m.decline(who)
		} else if m.Status == Waiting {
			return m.vacate(seat)
		}
		if m.Kind == Solo || m.checkSeated(seat) != nil {
			return errUnchanged
		}
		m.Seats[seat].Declined = true
		return m.resign(seat, r.hall.now())
	})
}

// withdrawAll takes a player out of all their tables, and returns the seats that they held.
func (h *Hall) withdrawAll(store meteredStore, player string) ([]HeldSeat, error) {
	held, err := h.store.HeldSeats(player)
	for _, seat := range held {
		failure := h.visitRoom(seat.Match, func(r *room) error { return r.withdraw(store, owner{player: player}) })
		if !errors.Is(failure, ErrMissing) && !errors.Is(failure, ErrUnreadable) {
			err = cmp.Or(err, failure)
		}
	}
	return held, err
}
