package pubsub

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/internal/fault"
)

// maxSleep is the longest wait that a task can ask for, and the wait after one fails.
const maxSleep = time.Second

// Task is background work. It returns when it must run again, or the zero time.
type Task func(ctx context.Context) (again time.Time, err error)

// Workers runs a node's background tasks.
type Workers struct {
	bus      *Bus
	clock    clockwork.Clock
	reporter *fault.Reporter

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// NewWorkers returns workers that report their tasks' errors.
func NewWorkers(bus *Bus, clock clockwork.Clock, reporter *fault.Reporter) *Workers {
	w := &Workers{bus: bus, clock: clock, reporter: reporter}
	w.ctx, w.stop = context.WithCancel(context.Background())
	return w
}

// Go runs task now, on each notice of some topics, and at the time that it asks for.
func (w *Workers) Go(task Task, topics ...Topic) {
	wake := NewMailbox()
	for _, topic := range topics {
		w.bus.Follow(topic, wake)
	}
	w.running.Go(func() {
		for w.ctx.Err() == nil {
			again, err := task(w.ctx)
			if err != nil && w.ctx.Err() == nil {
				_ = w.reporter.Report(err)
				again = w.clock.Now().Add(maxSleep)
			}
			w.sleep(wake, again)
		}
	})
}

// Stop waits for the tasks under way, and runs no more.
func (w *Workers) Stop() {
	w.stop()
	w.running.Wait()
}

func (w *Workers) sleep(wake Mailbox, until time.Time) {
	var alarm <-chan time.Time
	if !until.IsZero() {
		// If until is further off than maxSleep, the clock has been set back.
		timer := w.clock.NewTimer(min(w.clock.Until(until), maxSleep))
		defer timer.Stop()
		alarm = timer.Chan()
		// The clock may have jumped while the timer was being set.
		if !w.clock.Now().Before(until) {
			return
		}
	}
	select {
	case <-w.ctx.Done():
	case <-wake:
	case <-alarm:
	}
}

// Alarm delivers a topic on this node after a wait, which may be far longer than a Task can ask for.
// The zero value is not set. It is safe for concurrent use.
type Alarm struct {
	mu    sync.Mutex
	timer clockwork.Timer
}

// Set replaces any earlier setting.
func (a *Alarm) Set(clock clockwork.Clock, wait time.Duration, bus *Bus, topic Topic) {
	a.replace(clock.AfterFunc(wait, func() { bus.Deliver(topic) }))
}

// Stop undoes Set.
func (a *Alarm) Stop() { a.replace(nil) }

// IsSet says that Set has been called since the last Stop.
func (a *Alarm) IsSet() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.timer != nil
}

func (a *Alarm) replace(timer clockwork.Timer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.timer != nil {
		a.timer.Stop()
	}
	a.timer = timer
}
