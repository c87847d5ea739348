package hall

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// Handle is a visit's hold on one match, as a player or a spectator. Others'
// changes arrive in the visit's Notices; after one of its own, call View again.
type Handle struct {
	visit      *Visit
	room       *room
	attendee   attendee
	watching   bool
	commitment string
	refusals   refusals
	// wanted is the level that was asked for, which a resumed match may not have.
	wanted engine.Level
}

// open turns a room that the caller holds into a handle.
func (v *Visit) open(r *room, watching bool) *Handle {
	m := r.match.Load()
	handle := &Handle{visit: v, room: r, watching: watching, commitment: m.Seed.Commitment()}
	v.handles = append(v.handles, handle)
	handle.attendee = attendee{cmp.Or(v.owner().player, v.id), v.mailbox, handle.seat(m) >= 0}
	handle.attend(1)
	if !handle.attendee.seated {
		v.watched.Store(r)
		return handle
	}
	v.lastSeat = r
	if v.Guest() {
		v.keep(r)
	}
	return handle
}

// attend counts the handle in (1) or out (-1), here and on the other nodes.
func (h *Handle) attend(change int) {
	r, v := h.room, h.visit
	r.crowd.add(h.attendee, change)
	if r.match.Load().Kind == Solo {
		return
	}
	topic := crowdTopic(r.id)
	if change > 0 {
		v.hall.bus.follow(topic, h)
		r.crowd.stale.Store(true)
	} else {
		v.hall.bus.unfollow(topic, h)
	}
	v.showPresence()
	r.crowd.wake()
	v.hall.peers.Publish(topic)
	if m := r.match.Load(); h.attendee.seated && m.listed() && m.Status == Waiting {
		v.hall.mu.Lock()
		v.hall.waiting[r] = struct{}{}
		v.hall.mu.Unlock()
		v.hall.bus.publish(lobbyTopic)
	}
}

func (h *Handle) notice(topic Topic) { h.room.crowd.notice(topic) }

// Close stops looking at the match, which goes on waiting. Only a seat that
// waits for Quick, or for a rematch on a fast clock, is given up.
func (h *Handle) Close() {
	v := h.visit
	at := slices.Index(v.handles, h)
	if at < 0 {
		return
	}
	v.handles = slices.Delete(v.handles, at, at+1)
	v.watched.CompareAndSwap(h.room, nil)
	h.attend(-1)
	m := h.room.match.Load()
	if seat := h.seat(m); m.needsPresence() && seat >= 0 {
		if present, _ := h.room.attendance(m); !present[seat] {
			// A seat that cannot be given up now expires with its table.
			_ = v.hall.safe(h.room.change(v.store, func(m *Match) error { return m.stepAway(h.seat(m)) }))
		}
	}
	h.room.release()
}

func (h *Handle) seat(m *Match) int {
	if h.watching {
		return -1
	}
	return m.seatOf(h.visit.owner())
}

// act commits something that the visit does from its seat.
func (h *Handle) act(edit func(m *Match, seat int, now time.Time) error) error {
	v := h.visit
	if err := v.checkPresent(); err != nil {
		return err
	}
	return v.hall.safe(h.room.changeBy(v.store, v.mailbox, func(m *Match) error { return edit(m, h.seat(m), v.hall.now()) }))
}

// Move answers View.Decision. The computer's replies are part of the same commit.
func (h *Handle) Move(decision int, action engine.Action) error {
	return h.move(decision, action, false)
}

// AutoMove is Move for a face that makes the only legal move without asking.
func (h *Handle) AutoMove(decision int, action engine.Action) error {
	return h.move(decision, action, true)
}

func (h *Handle) move(decision int, action engine.Action, auto bool) error {
	began := time.Now()
	err := h.act(func(m *Match, seat int, now time.Time) error {
		if err := m.checkTurn(seat, decision); err != nil {
			return err
		}
		h.mark(m, seat)
		if s := &m.Seats[seat]; s.Bot && !h.visit.bot && !m.hasMoved(seat) {
			// A script may open a table for a person to play at.
			s.Bot, s.ByHand = false, true
		}
		m.Seats[seat].AutoOnly = auto && m.Kind != Solo && (m.Seats[seat].AutoOnly || !m.hasMoved(seat))
		return m.choose(seat, action, now)
	})
	if observe := h.visit.hall.config.OnMove; observe != nil && err == nil {
		observe(time.Since(began))
	}
	return err
}

// Cut mixes a phrase into the dice to come. The decision stays open.
func (h *Handle) Cut(decision int, phrase string) error {
	return h.act(func(m *Match, seat int, _ time.Time) error {
		if err := m.checkTurn(seat, decision); err != nil {
			return err
		}
		h.mark(m, seat)
		return m.cut(seat, phrase)
	})
}

// Resign loses the match.
func (h *Handle) Resign() error {
	return h.act(func(m *Match, seat int, now time.Time) error {
		if err := m.checkSeated(seat); err != nil {
			return err
		}
		h.mark(m, seat)
		return m.resign(seat, now)
	})
}

// mark labels a seat for good once a program has played it.
func (h *Handle) mark(m *Match, seat int) {
	if s := &m.Seats[seat]; h.visit.bot && !s.Bot {
		s.Bot, s.ByHand = true, s.ByHand || m.hasMoved(seat)
	}
}

// Coach allows Odds for the rest of a solo match, and keeps it off the boards.
func (h *Handle) Coach() error {
	return h.act(func(m *Match, seat int, _ time.Time) error {
		if m.Kind != Solo {
			return refuse(Forbidden, "The coach only helps against the computer.")
		}
		if err := cmp.Or(m.checkSeated(seat), CheckSolved(m.Game)); err != nil {
			return err
		}
		if m.Seats[seat].Coached {
			return errUnchanged
		}
		m.Seats[seat].Coached = true
		return nil
	})
}

// Odds is the coach's view of the open decision. It is false unless Coach was
// called in this match and the visit is being asked.
func (h *Handle) Odds() (engine.Odds, bool) {
	m := h.room.match.Load()
	seat := h.seat(m)
	if !m.asks(seat) || !m.Seats[seat].Coached {
		return engine.Odds{}, false
	}
	return engine.Weigh(m.Play.Position(), seat), true
}

// FillWithComputers starts a waiting table now. Only its host may.
func (h *Handle) FillWithComputers() error {
	return h.act(func(m *Match, seat int, now time.Time) error {
		if m.Status != Waiting {
			return errUnchanged
		}
		if seat != m.host() {
			return refuse(Forbidden, "Only the host can fill the seats.")
		}
		for i, s := range m.Seats {
			if s.free() || s.Invited {
				m.Seats[i] = m.computer(engine.Classic)
			}
		}
		return h.visit.hall.startIfFull(m, now)
	})
}

// Leave gives up a seat at a table that has not started. The last person to
// leave closes the table.
func (h *Handle) Leave() error {
	return h.visit.hall.safe(h.room.change(h.visit.store, func(m *Match) error { return m.vacate(h.seat(m)) }))
}
