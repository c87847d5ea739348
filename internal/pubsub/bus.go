// Package pubsub says "read again" to whoever follows a topic, on any node. A
// notice carries nothing else and never blocks, so a slow reader holds nobody up.
package pubsub

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Topic names something that may have changed.
type Topic string

// Peers carries topics between the nodes of an arcade. Its calls queue their work and keep its order.
type Peers interface {
	Follow(topic Topic)
	Unfollow(topic Topic)
	// Publish tells the other nodes that follow topic, once all that this node
	// has said of its visits is visible to them.
	Publish(topic Topic)
}

// NoPeers is the Peers of an arcade with one node.
type NoPeers struct{}

// Follow does nothing.
func (NoPeers) Follow(Topic) {}

// Unfollow does nothing.
func (NoPeers) Unfollow(Topic) {}

// Publish does nothing.
func (NoPeers) Publish(Topic) {}

// Follower hears of changes. Notice must not block, and so must not read the database.
type Follower interface{ Notice(Topic) }

// Mailbox holds at most one "read again".
type Mailbox chan struct{}

// NewMailbox returns an empty one.
func NewMailbox() Mailbox { return make(Mailbox, 1) }

// Notice implements Follower.
func (m Mailbox) Notice(Topic) { m.Wake() }

// Wake puts "read again" in the Mailbox, unless it is there.
func (m Mailbox) Wake() {
	select {
	case m <- struct{}{}:
	default:
	}
}

// Counter is a Follower for a topic that everyone cares about, and nobody need be woken for.
type Counter struct{ atomic.Int64 }

// Notice implements Follower.
func (c *Counter) Notice(Topic) { c.Add(1) }

// Bus carries notices to those who follow their topic, on any node.
type Bus struct {
	peers     Peers
	mu        sync.Mutex
	followers map[Topic][]Follower
}

// NewBus returns a bus that reaches other nodes through peers.
func NewBus(peers Peers) *Bus { return &Bus{peers: peers, followers: map[Topic][]Follower{}} }

// Follow sends a topic's notices to f.
func (b *Bus) Follow(topic Topic, f Follower) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.followers[topic]) == 0 {
		b.peers.Follow(topic)
	}
	b.followers[topic] = append(b.followers[topic], f)
}

// Unfollow undoes Follow.
func (b *Bus) Unfollow(topic Topic, f Follower) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// Deliver may be reading the old slice.
	rest := slices.DeleteFunc(slices.Clone(b.followers[topic]), func(other Follower) bool { return other == f })
	if len(rest) > 0 {
		b.followers[topic] = rest
		return
	}
	delete(b.followers, topic)
	b.peers.Unfollow(topic)
}

// Publish tells the followers on every node.
func (b *Bus) Publish(topic Topic) {
	b.Deliver(topic)
	b.peers.Publish(topic)
}

// PublishElsewhere tells the followers on the other nodes.
func (b *Bus) PublishElsewhere(topic Topic) { b.peers.Publish(topic) }

// Deliver tells this node's followers.
func (b *Bus) Deliver(topic Topic) {
	b.mu.Lock()
	followers := b.followers[topic]
	b.mu.Unlock()
	for _, f := range followers {
		f.Notice(topic)
	}
}

// DeliverAll tells this node's followers that anything may have changed.
func (b *Bus) DeliverAll() {
	b.mu.Lock()
	topics := slices.Collect(maps.Keys(b.followers))
	b.mu.Unlock()
	for _, topic := range topics {
		b.Deliver(topic)
	}
}

// Snapshot is a value that is read once for each change, however many look at it.
// It must follow the topic of its changes.
type Snapshot[T any] struct {
	fresh  atomic.Bool
	mu     sync.Mutex
	value  T
	readAt time.Time
}

// Notice implements Follower.
func (s *Snapshot[T]) Notice(Topic) { s.fresh.Store(false) }

// Get returns the value, and reads it again if it has changed. One that is younger than maxAge is
// not read again, but called outdated. With an error, Get returns the last value known.
func (s *Snapshot[T]) Get(maxAge time.Duration, read func() (T, error)) (value T, outdated bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if fresh := s.fresh.Load(); fresh || time.Since(s.readAt) < maxAge {
		return s.value, !fresh, nil
	}
	s.fresh.Store(true)
	value, err = read()
	s.readAt = time.Now()
	if err != nil {
		s.fresh.Store(false)
		return s.value, false, err
	}
	s.value = value
	return value, false, nil
}
