package hall

import (
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	lobbyTopic  Topic = "lobby"
	clocksTopic Topic = "clocks"
	ordersTopic Topic = "orders"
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

// audience wakes onlookers a few at a time, so that however many there are,
// their painting leaves the processor to the players.
type audience struct {
	mu      sync.Mutex
	members map[mailbox]int
	running bool
	again   bool
}

const (
	audienceBatch = 4
	audiencePause = time.Millisecond
)

// add counts a member in (1) or out (-1), and returns the audience's size.
func (a *audience) add(member mailbox, change int) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.members == nil {
		a.members = map[mailbox]int{}
	}
	tallyIn(a.members, member, change)
	return len(a.members)
}

// wake tells every member. A later round starts no sooner than rest after this one.
func (a *audience) wake(rest time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.again = len(a.members) > 0
	if a.again && !a.running {
		a.running = true
		go a.run(rest)
	}
}

func (a *audience) run(rest time.Duration) {
	for {
		time.Sleep(audiencePause)
		members := a.nextRound()
		if len(members) == 0 {
			return
		}
		for batch := range slices.Chunk(members, audienceBatch) {
			for _, member := range batch {
				member.wake()
			}
			time.Sleep(audiencePause)
		}
		time.Sleep(rest)
	}
}

func (a *audience) nextRound() []mailbox {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.running, a.again = a.again && len(a.members) > 0, false
	if !a.running {
		return nil
	}
	return slices.Collect(maps.Keys(a.members))
}

// tallyIn changes a count, and drops it at zero.
func tallyIn[K comparable](counts map[K]int, key K, change int) {
	if counts[key] += change; counts[key] <= 0 {
		delete(counts, key)
	}
}

// alone is the Peers of an arcade with one node.
type alone struct{}

func (alone) Start(func(Topic), func())              {}
func (alone) Follow(Topic)                           {}
func (alone) Unfollow(Topic)                         {}
func (alone) Publish(Topic)                          {}
func (alone) Arrive(Presence)                        {}
func (alone) Depart(string)                          {}
func (alone) Elsewhere(int) ([]Presence, int, error) { return nil, 0, nil }
func (alone) At(string) ([]Presence, error)          { return nil, nil }
