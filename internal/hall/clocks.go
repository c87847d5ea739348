package hall

import (
	"errors"
	"time"
)

const (
	// pulseEvery is how often a node notes that it is up while any deadline is
	// set. It is below MinClock, so a new deadline is always seen in time.
	pulseEvery = 5 * time.Second
	// deadlineBatch is how many deadlines one pass reads.
	deadlineBatch = 200
)

// runClocks acts on the deadlines that have passed. Any node may do so: each
// checks the deadline again inside the change, which only one can commit.
func (h *Hall) runClocks() (again time.Time, err error) {
	now := h.now()
	deadlines, err := h.pulse(now)
	if err != nil {
		h.interrupted.Store(true)
	}
	if err != nil || len(deadlines) == 0 {
		return again, err
	}
	if next := deadlines[0].At; next.After(now) {
		return now.Add(min(next.Sub(now), h.pulsed.Add(pulseEvery).Sub(now))), nil
	}
	// One match that cannot be read must not stop the clocks of the others.
	for _, deadline := range deadlines {
		if !deadline.At.After(now) {
			err = errors.Join(err, h.expire(deadline.Match))
		}
	}
	return now, err
}

// pulse notes that the clocks are running, if any are, and returns the next deadlines.
func (h *Hall) pulse(now time.Time) ([]Deadline, error) {
	if h.interrupted.Swap(false) {
		if err := h.resumeClocks(); err != nil {
			return nil, err
		}
	}
	deadlines, err := h.store.Deadlines(deadlineBatch)
	if err != nil || len(deadlines) == 0 || now.Sub(h.pulsed) < pulseEvery {
		return deadlines, err
	}
	h.pulsed = now
	return deadlines, h.store.Update(func(tx Tx) error {
		_, err := tx.Pulse(now)
		return err
	})
}

func (h *Hall) expire(id string) error {
	err := h.visitRoom(id, func(r *room) error {
		return r.change(h.store, func(m *Match) error {
			now := h.now()
			switch {
			case m.Status == Closed || m.Deadline.IsZero() || m.Deadline.After(now):
				return errUnchanged
			case m.Status == Playing:
				return m.timeOut(now)
			}
			m.Status = Closed
			return nil
		})
	})
	if errors.Is(err, ErrMissing) {
		return nil
	}
	return err
}

// resumeClocks gives every running clock back the time since any node was last
// known to be up.
func (h *Hall) resumeClocks() error {
	deadlines, err := h.store.Deadlines(1)
	if err != nil || len(deadlines) == 0 {
		return err
	}
	now := h.now()
	err = h.store.Update(func(tx Tx) error {
		last, err := tx.Pulse(now)
		if err != nil || !now.After(last) {
			return err
		}
		return tx.DelayDeadlines(min(now.Sub(last), maxDelay), now, tableWait)
	})
	if err != nil {
		return err
	}
	h.pulsed = now
	h.bus.deliverAll()
	return nil
}

// maxDelay is longer than any downtime, and keeps sums of times from overflowing.
const maxDelay = 100 * 365 * 24 * time.Hour
