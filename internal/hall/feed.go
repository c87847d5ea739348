package hall

import (
	"sync"
	"sync/atomic"
	"time"
)

// Feed is something that everyone may look at, and that changes by itself.
type Feed int

// What a visit can follow: Lobby, Online and Scores.
const (
	LobbyFeed Feed = iota
	OnlineFeed
	BoardsFeed
)

const (
	// feedRest is the shortest time between two updates of a feed.
	feedRest = 250 * time.Millisecond
	// feedPause holds a feed to 250 followers a second, whatever their number.
	feedPause = 16 * time.Millisecond
)

type feed struct{ audience }

func (f *feed) notice(Topic) { f.wake() }

func newFeeds(b *bus) map[Feed]*feed {
	feeds := map[Feed]*feed{}
	for name, topics := range map[Feed][]Topic{LobbyFeed: {lobbyTopic, peopleTopic}, OnlineFeed: {peopleTopic}, BoardsFeed: {boardsTopic}} {
		feeds[name] = &feed{audience{pause: feedPause, rest: feedRest}}
		for _, topic := range topics {
			b.follow(topic, feeds[name])
		}
	}
	return feeds
}

// Follow sends a feed's changes to Notices, until Unfollow. Following twice is following once.
func (v *Visit) Follow(name Feed) {
	if f := v.hall.feeds[name]; !f.has(v.mailbox) {
		f.add(v.mailbox, 1)
	}
}

// Unfollow undoes Follow.
func (v *Visit) Unfollow(name Feed) { v.hall.feeds[name].add(v.mailbox, -1) }

// snapshot is a value that is read once for each change, however many look at it.
type snapshot[T any] struct {
	read  func() (T, error)
	fresh atomic.Bool

	mu     sync.Mutex
	value  T
	readAt time.Time
}

func (s *snapshot[T]) notice(Topic) { s.fresh.Store(false) }

// get returns the value, or the last one known together with an error. A feed's
// follower may get one that is up to feedRest old, and is then told to look again.
func (s *snapshot[T]) get(v *Visit, name Feed) (T, error) {
	if !s.mu.TryLock() {
		v.store.meter.Exempt(s.mu.Lock)
	}
	defer s.mu.Unlock()
	switch f := v.hall.feeds[name]; {
	case !f.has(v.mailbox) && v.hall.clustered():
		// Another node's notice may be on its way, and this caller will not hear it.
	case s.fresh.Load():
		return s.value, nil
	case f.has(v.mailbox) && time.Since(s.readAt) < feedRest:
		f.wake()
		return s.value, nil
	}
	s.fresh.Store(true)
	value, err := s.read()
	if s.readAt = time.Now(); err != nil {
		s.fresh.Store(false)
		return s.value, err
	}
	s.value = value
	return value, nil
}
