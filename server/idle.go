package server

import (
	"sync"
	"time"
)

// watchIdle ends the session once its input has been quiet for limit, unless it
// is excused. A key press costs no timer: the timer looks at the last one when it fires.
func (ch *channel) watchIdle(limit time.Duration, excused func() bool) (stop func()) {
	if limit == 0 {
		return func() {}
	}
	var mu sync.Mutex
	var timer *time.Timer
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(limit, func() {
		mu.Lock()
		defer mu.Unlock()
		left := limit - ch.in.idleTime()
		if excused() {
			left = limit
		}
		if left <= 0 {
			ch.end(errIdle)
		} else if timer != nil {
			timer.Reset(left)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}
