package table

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

const (
	// While any deadline is set, a node reads the time every tick, and notes
	// in the database that it is up every pulseEvery.
	tick       = time.Second
	pulseEvery = 5 * time.Second
	// maxLag is how late a tick may be before it counts as a gap in the node's own time.
	maxLag = 2 * time.Second
	// deadlineBatch is how many deadlines one pass reads.
	deadlineBatch = 50
	// maxDelay is longer than any downtime, and keeps sums of times from overflowing.
	maxDelay = 100 * 365 * 24 * time.Hour
)

// Clocks acts on deadlines, and gives back the time in which nobody could play. Any node
// may act on a deadline: each checks it again inside the change, which only one can
// commit. Only the clocks' own work decides when nobody could play.
type Clocks struct {
	*Service
	interrupted atomic.Bool
	// pulsed is this node's last pulse, and seen its last look at the time.
	pulsed, seen time.Time
}

// Interrupt says that play was impossible at some time since the last pulse.
func (c *Clocks) Interrupt() { c.interrupted.Store(true) }

// Run is the pubsub.Task that acts on the deadlines that have passed.
func (c *Clocks) Run(context.Context) (again time.Time, err error) {
	deadlines, err := c.pulse()
	if err != nil && !errors.Is(err, fault.ErrBusy) {
		c.interrupted.Store(true)
	}
	if err != nil {
		return again, err
	}
	for _, deadline := range deadlines {
		again = c.now()
		if c.interrupted.Load() {
			break
		}
		if wait := deadline.At.Sub(again); wait > 0 {
			return again.Add(min(wait, tick)), err
		}
		// One match that fails must not stop the clocks of the others.
		if failed := c.expire(deadline.Match, again); !IsGone(failed) {
			err = errors.Join(err, failed)
		}
	}
	if len(deadlines) == 0 {
		c.seen = time.Time{}
	}
	return again, err
}

// now notices a gap since it was last called: the process was stopped, or the system's clock was set.
func (c *Clocks) now() time.Time {
	now := c.Now()
	if step := now.Sub(c.seen); !c.seen.IsZero() && !c.SteadyClock && (step > tick+maxLag || step < -tick) {
		c.Log.Warn("the server was stopped or stalled, or its time was set; running clocks get the time back", "by", step)
		c.interrupted.Store(true)
	}
	c.seen = now
	return now
}

// pulse notes that the clocks are running, if any are, and returns the next deadlines.
func (c *Clocks) pulse() ([]match.Deadline, error) {
	now := c.now()
	if c.interrupted.Swap(false) {
		if err := c.resume(); err != nil {
			c.interrupted.Store(true)
			return nil, err
		}
	}
	deadlines, err := c.Stored.Deadlines(c.DB, deadlineBatch)
	// After a failure, a pulse shows whether the database is away.
	afterFailure := c.SuspectsOutage()
	if err != nil || len(deadlines) == 0 || !afterFailure && now.Sub(c.pulsed).Abs() < pulseEvery {
		return deadlines, err
	}
	c.pulsed = now
	return deadlines, c.DB.Update(func(tx *db.Tx) error {
		_, err := notePulse(tx, now)
		return err
	})
}

// Start resumes the clocks after the node's downtime. It reads their matches
// first, so that the unreadable ones are set aside before anything changes them.
func (c *Clocks) Start() error {
	deadlines, err := c.Stored.Deadlines(c.DB, math.MaxInt32)
	if err != nil {
		return err
	}
	for _, deadline := range deadlines {
		if _, err := c.Stored.Match(c.DB, deadline.Match); err != nil && !IsGone(err) {
			return err
		}
	}
	return c.resume()
}

// resume gives every running clock back the time since any node was last known to be up.
func (c *Clocks) resume() error {
	deadlines, err := c.Stored.Deadlines(c.DB, 1)
	if err != nil || len(deadlines) == 0 {
		return err
	}
	err = c.DB.Update(func(tx *db.Tx) error {
		c.pulsed = c.Now()
		last, err := notePulse(tx, c.pulsed)
		if err != nil {
			return err
		}
		lost := min(c.pulsed.Sub(last), maxDelay)
		if lost < -pulseEvery {
			// The time has gone back, and every clock starts afresh.
			lost = maxDelay
		}
		return c.Stored.DelayDeadlines(tx, max(lost, 0), c.pulsed)
	})
	if err == nil {
		c.seen = c.Now()
		c.Bus.Publish(delayedTopic)
	}
	return err
}

// expire acts on a match's deadline, unless a feature holds its clock.
func (c *Clocks) expire(id string, now time.Time) error {
	return c.rooms.change(c.self, id, func(m *match.Match) error {
		for hooks := range c.matchHooks {
			held, err := hooks.HoldsClock(m)
			if err != nil {
				return err
			}
			if held && m.Status == match.Playing {
				return m.Postpone(now)
			}
		}
		return m.Expire(now)
	})
}

// notePulse notes that the clocks were running at now, and returns the time
// noted before, or the zero time.
func notePulse(tx *db.Tx, now time.Time) (time.Time, error) {
	before, err := db.Value[db.Time](tx, `SELECT noted FROM pulse`)
	if err != nil && !errors.Is(err, fault.ErrMissing) {
		return time.Time{}, err
	}
	return time.Time(before), tx.Exec(`INSERT INTO pulse (id, noted) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET noted = $1`, db.Millis(now))
}
