package hall

import (
	"errors"
	"slices"
	"time"

	"arcade.example/arcade/engine"
)

// settlingIn is how long a new quick table is trusted to have its player,
// whose presence may not have reached this node yet.
const settlingIn = 5 * time.Second

// Quick sits down with whoever waits for a two-seat match, or else waits. After
// QuickPatience a face offers Handle.FillWithComputers.
func (v *Visit) Quick(game engine.Game) (handle *Handle, err error) {
	for range maxConflicts {
		// The seat may go to someone else first.
		if handle, err = v.quick(game); CodeOf(err) != TableFull && !errors.Is(err, ErrMissing) {
			break
		}
	}
	return handle, v.hall.safe(err)
}

func (v *Visit) quick(game engine.Game) (*Handle, error) {
	h, me := v.hall, v.owner()
	suits := func(m Header) bool {
		return m.Game == game && len(m.Seats) == 2 && m.Clock <= quickClock &&
			slices.ContainsFunc(m.Seats, Seat.free) && (m.Kind == Quick || m.seatOf(me) < 0)
	}
	waiting, err := h.store.Tables(Waiting, MaxRows)
	if err != nil {
		return nil, err
	}
	for _, m := range slices.Backward(waiting) {
		if suits(m) && (m.seatOf(me) >= 0 || h.hostIsPresent(m.ID)) {
			return v.join(m.ID)
		}
	}
	m, err := h.newMatch(game, Quick, 2, DefaultClock)
	if err != nil {
		return nil, err
	}
	// Of two who come at once, the second finds the first's table here.
	justOpened := func(tx Tx) (string, error) {
		waiting, err := tx.Tables(Waiting, MaxRows)
		for _, other := range slices.Backward(waiting) {
			if other.Kind == Quick && suits(other) && m.Created.Sub(other.Created) < settlingIn {
				return other.ID, nil
			}
		}
		return "", err
	}
	return v.openTable(m, justOpened, nil)
}

func (h *Hall) hostIsPresent(id string) (found bool) {
	// A table that cannot be read is passed over.
	_ = h.visitRoom(id, func(r *room) error {
		m := r.match.Load()
		present, _ := r.attendance(m)
		found = m.Status == Waiting && slices.Contains(present, true)
		return nil
	})
	return found
}
