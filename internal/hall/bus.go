package hall

import (
	"maps"
	"slices"
	"sync"
)

const (
	lobbyTopic   Topic = "lobby"
	peopleTopic  Topic = "people"
	boardsTopic  Topic = "boards"
	clocksTopic  Topic = "clocks"
	delayedTopic Topic = "delayed"
	retiredTopic Topic = "retired"
	ordersTopic  Topic = "orders"
)

// keyTopic is a change to the account of a key.
func keyTopic(fingerprint string) Topic { return Topic("key/" + fingerprint) }

// seatsTopic is a change to the tables at which a player sits.
func seatsTopic(player string) Topic { return Topic("seats/" + player) }

func matchTopic(id string) Topic { return Topic("match/" + id) }

// crowdTopic is a change to who has a table open.
func crowdTopic(id string) Topic { return Topic("crowd/" + id) }

// follower hears of changes. notice must not block, and so must not read the store.
type follower interface{ notice(Topic) }

// mailbox holds at most one "read again".
type mailbox chan struct{}

func newMailbox() mailbox { return make(mailbox, 1) }

func (m mailbox) notice(Topic) { m.wake() }

func (m mailbox) wake() {
	select {
	case m <- struct{}{}:
	default:
	}
}

// bus carries notices to those who follow their topic, on any node.
type bus struct {
	peers     Peers
	mu        sync.Mutex
	followers map[Topic][]follower
}

func newBus(peers Peers) *bus { return &bus{peers: peers, followers: map[Topic][]follower{}} }

func (b *bus) follow(topic Topic, f follower) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.followers[topic]) == 0 {
		b.peers.Follow(topic)
	}
	b.followers[topic] = append(b.followers[topic], f)
}

func (b *bus) unfollow(topic Topic, f follower) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// deliver may be reading the old slice.
	rest := slices.DeleteFunc(slices.Clone(b.followers[topic]), func(other follower) bool { return other == f })
	if len(rest) > 0 {
		b.followers[topic] = rest
		return
	}
	delete(b.followers, topic)
	b.peers.Unfollow(topic)
}

func (b *bus) publish(topic Topic) {
	b.deliver(topic)
	b.peers.Publish(topic)
}

// deliver tells this node's followers.
func (b *bus) deliver(topic Topic) {
	b.mu.Lock()
	followers := b.followers[topic]
	b.mu.Unlock()
	for _, f := range followers {
		f.notice(topic)
	}
}

func (b *bus) deliverAll() {
	b.mu.Lock()
	topics := slices.Collect(maps.Keys(b.followers))
	b.mu.Unlock()
	for _, topic := range topics {
		b.deliver(topic)
	}
}

// tallyIn changes a count, and drops it at zero.
func tallyIn[K comparable](counts map[K]int, key K, change int) {
	if counts[key] += change; counts[key] <= 0 {
		delete(counts, key)
	}
}

// alone is the Peers of an arcade with one node.
type alone struct{}

func (alone) Start(func(Topic), func())          {}
func (alone) Follow(Topic)                       {}
func (alone) Unfollow(Topic)                     {}
func (alone) Publish(Topic)                      {}
func (alone) Arrive(Presence)                    {}
func (alone) Depart(string)                      {}
func (alone) Elsewhere(int) ([]Presence, error)  { return nil, nil }
func (alone) CountElsewhere() (Headcount, error) { return Headcount{}, nil }
func (alone) Attended() ([]Header, error)        { return nil, nil }
func (alone) At(string) ([]Presence, error)      { return nil, nil }
