// Package chat is talk at tables and in the lobby: what may be said, who hears it, and how long it is kept.
package chat

import (
	"sync"
	"sync/atomic"
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/throttle"
	"arcade.example/arcade/internal/pubsub"
)

// Lines are allowed in a burst, and then one at each interval. An address may be a whole class.
const (
	speakerBurst, speakerEvery = 5, 2 * time.Second
	addressBurst, addressEvery = 60, 500 * time.Millisecond
)

// Service is one node's chat. It is safe for concurrent use.
type Service struct {
	*account.Env
	mode Mode
	// lobbyAudience is shared with the rest of the lobby's news, so that all of it has one bounded rate.
	lobbyAudience        *pubsub.Audience
	bySpeaker, byAddress *throttle.Throttle
	// sweepPlanned says that Sweep will run again by itself.
	sweepPlanned atomic.Bool

	mu   sync.Mutex
	open map[Channel]*channel
}

// New returns a node's chat. Run its Sweep as a task.
func New(env *account.Env, mode Mode, lobbyAudience *pubsub.Audience) *Service {
	s := &Service{
		Env: env, mode: mode, lobbyAudience: lobbyAudience, open: map[Channel]*channel{},
		bySpeaker: throttle.New(speakerBurst, speakerEvery), byAddress: throttle.New(addressBurst, addressEvery),
	}
	env.Bus.Follow(account.Topic, s)
	return s
}

// channel is this node's copy of a Channel's lines, shared by all who listen.
type channel struct {
	name     Channel
	lines    pubsub.Snapshot[[]Line]
	audience *pubsub.Audience
	// listeners is guarded by the Service's mutex.
	listeners int
}

func (c Channel) topic() pubsub.Topic { return pubsub.Topic("chat/" + c) }

// Notice implements pubsub.Follower.
func (c *channel) Notice(topic pubsub.Topic) {
	c.lines.Notice(topic)
	c.audience.Wake()
}

// Notice implements pubsub.Follower, for a change to who is who. Any channel may have a line of theirs.
func (s *Service) Notice(topic pubsub.Topic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.open {
		c.lines.Notice(topic)
	}
}

func (s *Service) listen(name Channel, mailbox pubsub.Mailbox) *channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.open[name]
	if c == nil {
		c = &channel{name: name, audience: s.lobbyAudience}
		if name != Lobby {
			c.audience = &pubsub.Audience{Pause: pubsub.CrowdPause}
		}
		s.open[name] = c
		s.Bus.Follow(name.topic(), c)
	}
	// Another node's notice may be on its way, and a caller that only reads will not wait for it.
	if s.Clustered() {
		c.lines.Notice(name.topic())
	}
	c.listeners++
	c.audience.Add(mailbox, 1)
	return c
}

func (s *Service) release(c *channel, mailbox pubsub.Mailbox) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.audience.Add(mailbox, -1)
	c.listeners--
	if c.listeners == 0 {
		delete(s.open, c.name)
		s.Bus.Unfollow(c.name.topic(), c)
	}
}
