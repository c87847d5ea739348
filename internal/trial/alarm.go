package trial

import (
	"sync"
	"time"
)

// alarmSteps is how many waits make up an alarm's time.
const alarmSteps = 20

// alarm is a timer that does not count the time for which the trial was suspended, as by ctrl+z.
// It waits in steps, so that a pause of any length uses up only one.
type alarm struct {
	mu    sync.Mutex
	timer *time.Timer
	// left counts the steps to come. It is 0 once the alarm has rung or been stopped.
	left int
}

// newAlarm calls ring after limit, unless it is stopped.
func newAlarm(limit time.Duration, ring func()) *alarm {
	a := &alarm{left: alarmSteps}
	a.mu.Lock()
	defer a.mu.Unlock()
	step := limit / alarmSteps
	a.timer = time.AfterFunc(step, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		switch a.left {
		case 0:
		case 1:
			a.left = 0
			ring()
		default:
			a.left--
			a.timer.Reset(step)
		}
	})
	return a
}

// stop says whether it came before the ring.
func (a *alarm) stop() (inTime bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.timer.Stop()
	inTime = a.left > 0
	a.left = 0
	return inTime
}

// within says whether done is closed before limit.
func within(limit time.Duration, done <-chan struct{}) bool {
	late := make(chan struct{})
	defer newAlarm(limit, func() { close(late) }).stop()
	select {
	case <-done:
		return true
	case <-late:
		return false
	}
}
