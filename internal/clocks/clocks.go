// Package clocks acts on deadlines, and gives back the time in which nobody could play.
package clocks

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/pubsub"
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

// Topic says that a deadline has been set.
const Topic pubsub.Topic = "clocks"

// Reader is what the clocks read from the store.
type Reader interface {
	// Deadlines lists the readable matches that have a deadline, the earliest first.
	Deadlines(limit int) ([]match.Deadline, error)
	Match(id string) (*match.Match, error)
}

// Tx is what the clocks write, inside one transaction.
type Tx interface {
	// Pulse notes that the clocks were running at now, and returns the time
	// noted before, or the zero time.
	Pulse(now time.Time) (time.Time, error)
	// DelayDeadlines moves the deadline of every readable unfinished match later,
	// and raises its Version. None ends up beyond now plus the match's Clock, and
	// plus its TableWait or ChallengeWait too for a Waiting one.
	DelayDeadlines(by time.Duration, now time.Time) error
}

// Clocks is one node's. Any node may act on a deadline: each checks it again inside
// the change, which only one can commit. Only the clocks' own work decides when
// nobody could play.
type Clocks struct {
	Store  Reader
	Update func(change func(Tx) error) error
	Now    func() time.Time
	// Steady says that Now is never stopped or set.
	Steady bool
	Log    *slog.Logger
	// Expire acts on a match's deadline, and Delayed hears that all of them have moved.
	Expire  func(match string, now time.Time) error
	Delayed func()

	doubted, interrupted atomic.Bool
	// pulsed is this node's last pulse, and seen its last look at the time.
	pulsed, seen time.Time
}

// Doubt says that a call to the store has failed. The next tick pulses, to see whether it is away.
func (c *Clocks) Doubt() { c.doubted.Store(true) }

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
		if again = c.now(); c.interrupted.Load() {
			break
		}
		if wait := deadline.At.Sub(again); wait > 0 {
			return again.Add(min(wait, tick)), err
		}
		// One match that fails must not stop the clocks of the others.
		if failed := c.Expire(deadline.Match, again); !errors.Is(failed, fault.ErrMissing) && !errors.Is(failed, fault.ErrUnreadable) {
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
	if step := now.Sub(c.seen); !c.seen.IsZero() && !c.Steady && (step > tick+maxLag || step < -tick) {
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
	deadlines, err := c.Store.Deadlines(deadlineBatch)
	if doubted := c.doubted.Swap(false); err != nil || len(deadlines) == 0 || !doubted && now.Sub(c.pulsed).Abs() < pulseEvery {
		return deadlines, err
	}
	c.pulsed = now
	return deadlines, c.Update(func(tx Tx) error {
		_, err := tx.Pulse(now)
		return err
	})
}

// Start resumes the clocks after the node's downtime. It reads their matches
// first, so that the unreadable ones are set aside before anything changes them.
func (c *Clocks) Start() error {
	deadlines, err := c.Store.Deadlines(math.MaxInt32)
	if err != nil {
		return err
	}
	for _, deadline := range deadlines {
		if _, err := c.Store.Match(deadline.Match); err != nil && !errors.Is(err, fault.ErrUnreadable) && !errors.Is(err, fault.ErrMissing) {
			return err
		}
	}
	return c.resume()
}

// resume gives every running clock back the time since any node was last known to be up.
func (c *Clocks) resume() error {
	deadlines, err := c.Store.Deadlines(1)
	if err != nil || len(deadlines) == 0 {
		return err
	}
	err = c.Update(func(tx Tx) error {
		c.pulsed = c.Now()
		last, err := tx.Pulse(c.pulsed)
		if err != nil {
			return err
		}
		lost := min(c.pulsed.Sub(last), maxDelay)
		if lost < -pulseEvery {
			// The time has gone back, and every clock starts afresh.
			lost = maxDelay
		}
		return tx.DelayDeadlines(max(lost, 0), c.pulsed)
	})
	if err == nil {
		c.seen = c.Now()
		c.Delayed()
	}
	return err
}
