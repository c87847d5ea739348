package pubsub

import (
	"sync"
	"sync/atomic"
	"time"
)

// Snapshot is a value that is read once for each change, however many look at it.
// It must follow the topic of its changes.
type Snapshot[T any] struct {
	Read func() (T, error)

	fresh  atomic.Bool
	mu     sync.Mutex
	value  T
	readAt time.Time
}

// Notice implements Follower.
func (s *Snapshot[T]) Notice(Topic) { s.fresh.Store(false) }

// Get returns the value, or the last one known together with an error. One that
// has changed but is younger than maxAge is returned as it is, and called outdated.
func (s *Snapshot[T]) Get(maxAge time.Duration) (value T, outdated bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if fresh := s.fresh.Load(); fresh || time.Since(s.readAt) < maxAge {
		return s.value, !fresh, nil
	}
	s.fresh.Store(true)
	value, err = s.Read()
	if s.readAt = time.Now(); err != nil {
		s.fresh.Store(false)
		return s.value, false, err
	}
	s.value = value
	return value, false, nil
}
