package hall

import (
	"cmp"
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/inbox"
	"arcade.example/arcade/internal/pubsub"
)

// Handle is a visit's hold on one match, as a player or a spectator. Others'
// changes arrive in the visit's Notices; after one of its own, call View again.
type Handle struct {
	visit      *Visit
	room       *room
	attendee   presence.Attendee
	watching   bool
	commitment string
	refusals   refusals
	// wanted is the level that was asked for, which a resumed match may not have.
	wanted engine.Level
	// practice says that the match stands in for a guest's daily.
	practice bool
	// talk is nil until it is asked for.
	talk          *chat.Talk
	talksFromSeat bool
}

// open turns a room that the caller holds into a handle.
func (v *Visit) open(r *room, watching bool) *Handle {
	m := r.match.Load()
	handle := &Handle{visit: v, room: r, watching: watching, commitment: m.Seed.Commitment()}
	v.handles = append(v.handles, handle)
	handle.attendee = presence.Attendee{Who: cmp.Or(v.owner().Player, v.id), Mailbox: v.mailbox, Seated: handle.seat(m) >= 0}
	handle.attend(1)
	if !handle.attendee.Seated {
		v.watched.Store(r)
		return handle
	}
	v.lastSeat = r
	if v.Account.Guest() {
		v.guest.keep(r)
		v.Inbox.Outdate()
	}
	return handle
}

// attend counts the handle in (1) or out (-1), here and on the other nodes.
func (h *Handle) attend(change int) {
	r, v := h.room, h.visit
	r.attendance.Add(h.attendee, change)
	if r.match.Load().Kind == match.Solo {
		return
	}
	topic := attendanceTopic(r.id)
	if change > 0 {
		v.hall.bus.Follow(topic, h)
		r.attendance.Outdate()
	} else {
		v.hall.bus.Unfollow(topic, h)
	}
	v.showPresence()
	r.attendance.WakeAllBut(nil)
	v.hall.peers.Publish(topic)
	if m := r.match.Load(); h.attendee.Seated && m.Listed() && m.Status == match.Waiting {
		v.hall.rooms.markWaiting(r, true)
		v.hall.bus.Publish(lobbyTopic)
	}
}

// Notice implements pubsub.Follower, for those who come and go on other nodes.
func (h *Handle) Notice(pubsub.Topic) {
	h.room.attendance.Outdate()
	h.room.attendance.WakeAllBut(nil)
}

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
	if h.talk != nil {
		h.talk.Close()
	}
	m := h.room.match.Load()
	if m.Status == match.Closed && m.Previous == "" && h.refusals.names != nil {
		// If this fails, they are told of the no once more.
		_ = v.Inbox.Dismiss(inbox.Item{Kind: inbox.Declined, Table: m.Summary(v.owner())})
	}
	if seat := h.seat(m); m.NeedsPresence() && seat >= 0 {
		if present, _ := h.room.whoIsHere(m); !present[seat] {
			// A seat that cannot be given up now expires with its table.
			_ = v.hall.report(h.room.change(v.store, func(m *match.Match) error { return m.StepAway(h.seat(m)) }))
		}
	}
	h.room.release()
}

func (h *Handle) seat(m *match.Match) int {
	if h.watching {
		return -1
	}
	return m.SeatOf(h.visit.owner())
}

// act commits something that the visit does from its seat.
func (h *Handle) act(edit func(m *match.Match, seat int, now time.Time) error) error {
	v := h.visit
	if err := v.checkPresent(); err != nil {
		return err
	}
	return v.hall.report(h.room.changeBy(v.store, v.mailbox, func(m *match.Match) error { return edit(m, h.seat(m), v.hall.now()) }))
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
	err := h.act(func(m *match.Match, seat int, now time.Time) error {
		if err := m.CheckTurn(seat, decision); err != nil {
			return err
		}
		if h.visit.bot {
			m.MarkBot(seat)
			m.Seats[seat].AutoOnly = false
		} else {
			m.MarkByHand(seat, auto)
		}
		return m.Choose(seat, action, now)
	})
	if observe := h.visit.hall.config.OnMove; observe != nil && err == nil {
		observe(time.Since(began))
	}
	return err
}

// Cut mixes a phrase into the dice to come. The decision stays open.
func (h *Handle) Cut(decision int, phrase string) error {
	return h.act(func(m *match.Match, seat int, _ time.Time) error {
		if err := m.CheckTurn(seat, decision); err != nil {
			return err
		}
		h.mark(m, seat)
		return m.Cut(seat, phrase)
	})
}

// Resign loses the match.
func (h *Handle) Resign() error {
	return h.act(func(m *match.Match, seat int, now time.Time) error {
		if err := m.CheckSeated(seat); err != nil {
			return err
		}
		h.mark(m, seat)
		return m.Resign(seat, now)
	})
}

func (h *Handle) mark(m *match.Match, seat int) {
	if h.visit.bot {
		m.MarkBot(seat)
	}
}

// Coach allows Odds for the rest of a solo match, and keeps it off the boards.
func (h *Handle) Coach() error {
	return h.act(func(m *match.Match, seat int, _ time.Time) error { return m.Coach(seat) })
}

// Odds is the coach's view of the open decision. It is false unless Coach was
// called in this match and the visit is being asked.
func (h *Handle) Odds() (engine.Odds, bool) {
	m := h.room.match.Load()
	seat := h.seat(m)
	if !m.Asks(seat) || !m.Seats[seat].Coached {
		return engine.Odds{}, false
	}
	return engine.Weigh(m.Play.Position(), seat), true
}

// FillWithComputers starts a waiting table now. Only its host may.
func (h *Handle) FillWithComputers() error {
	return h.act(func(m *match.Match, seat int, now time.Time) error {
		return m.FillWithComputers(seat, now, h.visit.hall.codes.Seed)
	})
}

// Leave gives up a seat at a table that has not started. The last person to
// leave closes the table.
func (h *Handle) Leave() error {
	return h.visit.hall.report(h.room.change(h.visit.store, func(m *match.Match) error { return m.Vacate(h.seat(m)) }))
}

// Talk is the table's chat, or nil in a solo match. Closing the handle closes it.
// Whoever has a seat hears nothing of the spectators, even by watching.
func (h *Handle) Talk() *chat.Talk {
	m := h.room.match.Load()
	seated := m.SeatOf(h.visit.owner()) >= 0
	if m.Kind == match.Solo || h.talk != nil && (h.talksFromSeat || !seated) {
		return h.talk
	}
	if h.talk != nil {
		h.talk.Close()
	}
	channels := []chat.Channel{chat.TableOf(m.Series())}
	if !seated {
		channels = slices.Insert(channels, 0, chat.SpectatorsOf(m.Series()))
	}
	v := h.visit
	if v.lastSeries != m.Series() {
		v.lastSeries, v.lastSeriesHeard = m.Series(), new(int64)
	}
	h.talk, h.talksFromSeat = v.joinTalk(v.lastSeriesHeard, channels...), seated
	return h.talk
}

// Say speaks at the table.
func (h *Handle) Say(text string) error {
	talk := h.Talk()
	if talk == nil {
		return fault.Refuse(fault.Forbidden, "Chat is for tables with other people.")
	}
	_, err := talk.Say(text)
	return err
}
