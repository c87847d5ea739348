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

// Alarms delivers topics on this node after a wait, which may be far longer than a Task can ask for.
// It is safe for concurrent use.
type Alarms struct {
	bus   *Bus
	clock clockwork.Clock

	mu     sync.Mutex
	timers map[Topic]clockwork.Timer
}

// NewAlarms returns alarms of which none is set.
func NewAlarms(bus *Bus, clock clockwork.Clock) *Alarms {
	return &Alarms{bus: bus, clock: clock, timers: map[Topic]clockwork.Timer{}}
}

// Set replaces any earlier alarm for the topic.
func (a *Alarms) Set(topic Topic, wait time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if earlier := a.timers[topic]; earlier != nil {
		earlier.Stop()
	}
	a.timers[topic] = a.clock.AfterFunc(wait, func() { a.bus.Deliver(topic) })
}

// Stop cancels every alarm.
func (a *Alarms) Stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, timer := range a.timers {
		timer.Stop()
	}
}
