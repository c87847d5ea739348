package hall

import (
	"errors"
	"math"
	"sync/atomic"
	"time"
)

const (
	// While any deadline is set, a node reads the time every tick, and notes
	// in the store that it is up every pulseEvery.
	tick       = time.Second
	pulseEvery = 5 * time.Second
	// maxLag is how late a tick may be before it counts as a gap in the node's own time.
	maxLag = 2 * time.Second
	// deadlineBatch is how many deadlines one pass reads.
	deadlineBatch = 50
	// maxDelay is longer than any downtime, and keeps sums of times from overflowing.
	maxDelay = 100 * 365 * 24 * time.Hour
)

// clocks acts on the deadlines that have passed. Any node may do so: each checks
// the deadline again inside the change, which only one can commit. Time in which
// nobody could play is given back, and only the clocks' own work decides when that was.
type clocks struct {
	hall *Hall
	// doubted says that a call to the store has failed, so the next tick pulses to see if it is away.
	doubted atomic.Bool
	// interrupted says that play was impossible at some time since the last pulse.
	interrupted atomic.Bool
	// pulsed is this node's last pulse, and seen its last look at the time.
	pulsed, seen time.Time
}

func (c *clocks) run() (again time.Time, err error) {
	deadlines, err := c.pulse()
	if err != nil && !errors.Is(err, ErrBusy) {
		c.interrupted.Store(true)
	}
	if err != nil {
		return again, err
	}
	for _, deadline := range deadlines {
		if again = c.now(); c.interrupted.Load() {
			break
		}
		if wait := deadline.At.Sub(again); wait > 0 {
			return again.Add(min(wait, tick)), err
		}
		// One match that fails must not stop the clocks of the others.
		err = errors.Join(err, c.expire(deadline.Match, again))
	}
	if len(deadlines) == 0 {
		c.seen = time.Time{}
	}
	return again, err
}

// now notices a gap since it was last called: the process was stopped, or the system's clock was set.
func (c *clocks) now() time.Time {
	now := c.hall.now()
	if step := now.Sub(c.seen); !c.seen.IsZero() && !c.hall.config.SteadyClock && (step > tick+maxLag || step < -tick) {
		c.hall.log.Warn("the server was stopped or stalled, or its time was set; running clocks get the time back", "by", step)
		c.interrupted.Store(true)
	}
	c.seen = now
	return now
}

// pulse notes that the clocks are running, if any are, and returns the next deadlines.
func (c *clocks) pulse() ([]Deadline, error) {
	store, now := c.hall.store, c.now()
	if c.interrupted.Swap(false) {
		if err := c.resume(); err != nil {
			c.interrupted.Store(true)
			return nil, err
		}
	}
	deadlines, err := store.Deadlines(deadlineBatch)
	if doubted := c.doubted.Swap(false); err != nil || len(deadlines) == 0 || !doubted && now.Sub(c.pulsed).Abs() < pulseEvery {
		return deadlines, err
	}
	c.pulsed = now
	return deadlines, store.Update(func(tx Tx) error {
		_, err := tx.Pulse(now)
		return err
	})
}

func (c *clocks) expire(id string, now time.Time) error {
	err := c.hall.visitRoom(id, func(r *room) error {
		return r.change(c.hall.store, func(m *Match) error {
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
	if errors.Is(err, ErrMissing) || errors.Is(err, ErrUnreadable) {
		return nil
	}
	return err
}

// start resumes the clocks after the node's downtime. It reads their matches
// first, so that the unreadable ones are set aside before anything changes them.
func (c *clocks) start() error {
	deadlines, err := c.hall.store.Deadlines(math.MaxInt32)
	if err != nil {
		return err
	}
	for _, deadline := range deadlines {
		if _, err := c.hall.store.Match(deadline.Match); err != nil && !errors.Is(err, ErrUnreadable) && !errors.Is(err, ErrMissing) {
			return err
		}
	}
	return c.resume()
}

// resume gives every running clock back the time since any node was last known to be up.
func (c *clocks) resume() error {
	h := c.hall
	deadlines, err := h.store.Deadlines(1)
	if err != nil || len(deadlines) == 0 {
		return err
	}
	err = h.store.Update(func(tx Tx) error {
		c.pulsed = h.now()
		last, err := tx.Pulse(c.pulsed)
		if err != nil {
			return err
		}
		lost := min(c.pulsed.Sub(last), maxDelay)
		if lost < -pulseEvery {
			// The time has gone back, and every clock starts afresh.
			lost = maxDelay
		}
		return tx.DelayDeadlines(max(lost, 0), c.pulsed, tableWait)
	})
	if err == nil {
		c.seen = h.now()
		h.bus.publish(delayedTopic)
	}
	return err
}

// notice hears that some node has moved every deadline.
func (c *clocks) notice(topic Topic) {
	h := c.hall
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.rooms {
		if m := r.match.Load(); m == nil || m.Kind != Solo {
			r.notice(topic)
		}
	}
	h.lobby.tables.notice(topic)
}
