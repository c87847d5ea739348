package hall

import (
	"errors"
	"sync"
	"sync/atomic"
)

// room is this node's copy of one match, shared by all who have it open.
type room struct {
	hall *Hall
	id   string
	// users is guarded by the hall's mutex.
	users int

	// mu orders this node's changes. Across nodes the match's Version does.
	mu    sync.Mutex
	match atomic.Pointer[Match]
	stale atomic.Bool
	crowd crowd
}

// maxConflicts bounds the retries of a change that other nodes keep overtaking.
const maxConflicts = 20

// errUnchanged lets a change end early and well.
var errUnchanged = errors.New("nothing to change")

// room returns the room of a match, to be released. known is the match if the
// caller has just made it.
func (h *Hall) room(id string, known *Match) (*room, error) {
	h.mu.Lock()
	r := h.rooms[id]
	if r == nil {
		r = &room{hall: h, id: id}
		r.match.Store(known)
		r.stale.Store(known == nil || known.stored() && known.Kind != Solo)
		r.crowd.stale.Store(true)
		r.crowd.spectators.pause = spectatorPause
		h.rooms[id] = r
		h.bus.follow(matchTopic(id), r)
	}
	r.users++
	h.mu.Unlock()
	if _, err := r.read(); err != nil {
		r.release()
		return nil, err
	}
	return r, nil
}

func (r *room) release() {
	h := r.hall
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.users--; r.users == 0 {
		delete(h.rooms, r.id)
		delete(h.waiting, r)
		h.bus.unfollow(matchTopic(r.id), r)
	}
}

// visitRoom runs use in a match's room, with the match as the store has it now.
func (h *Hall) visitRoom(id string, use func(*room) error) error {
	r, err := h.reread(id)
	if err != nil {
		return err
	}
	defer r.release()
	return use(r)
}

// reread is room for someone who may know more than this node has been told.
func (h *Hall) reread(id string) (*room, error) {
	h.mu.Lock()
	if r := h.rooms[id]; r != nil {
		r.stale.Store(true)
	}
	h.mu.Unlock()
	return h.room(id, nil)
}

func (r *room) notice(Topic) {
	r.stale.Store(true)
	r.crowd.wake()
}

// read returns the newest match that the store would give, or else the last
// one known together with the error.
func (r *room) read() (*Match, error) {
	if m := r.match.Load(); m != nil && !r.stale.Load() {
		return m, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reload()
}

func (r *room) reload() (*Match, error) {
	old := r.match.Load()
	if stale := r.stale.Swap(false); old != nil && (!stale || !old.stored()) {
		return old, nil
	}
	m, err := r.hall.store.Match(r.id)
	if errors.Is(err, ErrMissing) && old != nil {
		m, err = old.next(), nil
		if m.Status != Over {
			m.Status = Closed
		}
	}
	if err != nil {
		r.stale.Store(true)
		return old, err
	}
	r.match.Store(m)
	// Viewers who read while this was loading saw the old match.
	r.crowd.wake()
	return m, nil
}

// change commits what edit does to a copy of the match, and then tells everyone.
// edit runs again if another node got there first.
func (r *room) change(store meteredStore, edit func(*Match) error) error {
	return r.changeBy(store, nil, edit)
}

// changeBy is change for an actor, who will read again without being told.
func (r *room) changeBy(store meteredStore, actor mailbox, edit func(*Match) error) error {
	if !r.mu.TryLock() {
		store.meter.Exempt(r.mu.Lock)
	}
	defer r.mu.Unlock()
	for range maxConflicts {
		before, err := r.reload()
		if err != nil {
			return err
		}
		after := before.next()
		if err := edit(after); errors.Is(err, errUnchanged) {
			return nil
		} else if err != nil {
			return err
		}
		if err = r.hall.commit(store, before, after); err == nil {
			r.match.Store(after)
			r.crowd.wakeAllBut(actor)
			r.hall.tell(before, after)
			return nil
		}
		// Even a failed commit may have happened, so the store has the last word.
		r.stale.Store(true)
		if errors.Is(err, ErrUncertain) {
			r.hall.tell(before, after)
		}
		if !errors.Is(err, ErrConflict) {
			return err
		}
	}
	return ErrConflict
}

func (h *Hall) commit(store Store, before, after *Match) error {
	switch {
	case !after.stored():
		return nil
	case after.Status == Closed:
		return store.Update(func(tx Tx) error { return deleteTable(tx, before) })
	case after.Status == Over && before.Status != Over:
		return h.settle(store, before, after)
	}
	players := newlySeated(before.Seats, after.Seats)
	if len(players) == 0 {
		return store.SaveMatch(before, after)
	}
	return store.Update(func(tx Tx) error {
		if err := h.checkTableSeats(tx, players); err != nil {
			return err
		}
		return tx.SaveMatch(before, after)
	})
}

// tell publishes a committed change. before is nil for a new match.
func (h *Hall) tell(before, after *Match) {
	moved := before == nil || before.Status != after.Status
	if moved && h.config.OnMatch != nil && (after.Status == Playing || after.Status == Over) {
		h.config.OnMatch(after.Game.Info().Name, after.Status)
	}
	if after.stored() {
		h.peers.Publish(matchTopic(after.ID))
	}
	if moved && after.Status == Over && after.countsOnBoards() {
		h.bus.publish(boardsTopic)
	}
	if after.Kind == Solo {
		return
	}
	if after.Status == Closed && after.Previous != "" {
		h.tellOfferEnded(after.Previous)
	}
	if moved {
		h.bus.publish(clocksTopic)
	}
	if after.listed() && (moved || after.Status == Waiting) {
		h.bus.publish(lobbyTopic)
	}
	for i, seat := range after.Seats {
		if seat.Player != "" && (moved || before.asks(i) != after.asks(i)) {
			h.bus.publish(seatsTopic(seat.Player))
		}
		if before != nil && before.Seats[i].Player != "" && before.Seats[i].Player != seat.Player {
			h.bus.publish(seatsTopic(before.Seats[i].Player))
		}
	}
}
