// Package chat is talk at tables and in the lobby: what may be said, who hears it, and how long it is kept.
package chat

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/internal/hall/throttle"
	"arcade.example/arcade/internal/pubsub"
)

// Lines are allowed in a burst, and then one at each interval. An address may be a whole class.
const (
	speakerBurst, speakerEvery = 5, 2 * time.Second
	addressBurst, addressEvery = 60, 500 * time.Millisecond
)

// Config is what chat needs of the hall.
type Config struct {
	Mode Mode
	// Clustered says that there may be other nodes.
	Clustered bool
	Store     Reader
	Update    Update
	Bus       *pubsub.Bus
	Clock     clockwork.Clock
	// LobbyAudience is shared with the rest of the lobby's news, so that all of it has one bounded rate.
	LobbyAudience *pubsub.Audience
	Report        func(error) error
}

// Service is one node's chat. It is safe for concurrent use.
type Service struct {
	config               Config
	bySpeaker, byAddress *throttle.Throttle

	mu   sync.Mutex
	open map[Channel]*channel
	// sweepTimer is set from one sweep to the next.
	sweepTimer clockwork.Timer
}

// New returns a node's chat. Run its Sweep as a task.
func New(config Config) *Service {
	return &Service{
		config: config, open: map[Channel]*channel{},
		bySpeaker: throttle.New(speakerBurst, speakerEvery), byAddress: throttle.New(addressBurst, addressEvery),
	}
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
		c = &channel{name: name, audience: s.config.LobbyAudience}
		if name != Lobby {
			c.audience = &pubsub.Audience{Pause: pubsub.CrowdPause}
		}
		c.lines.Read = func() ([]Line, error) { return s.config.Store.Lines(name) }
		s.open[name] = c
		s.config.Bus.Follow(name.topic(), c)
	}
	// Another node's notice may be on its way, and a caller that only reads will not wait for it.
	if s.config.Clustered {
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
	if c.listeners--; c.listeners == 0 {
		delete(s.open, c.name)
		s.config.Bus.Unfollow(c.name.topic(), c)
	}
}

// Erase takes back all that a player has said.
func (s *Service) Erase(player string) error {
	return s.deleteLines(func(tx Writer) ([]Channel, error) { return tx.EraseLines(player) })
}

func (s *Service) deleteLines(remove func(Writer) ([]Channel, error)) error {
	var channels []Channel
	err := s.config.Update(func(tx Writer) (err error) {
		channels, err = remove(tx)
		return err
	})
	slices.Sort(channels)
	for _, name := range slices.Compact(channels) {
		s.config.Bus.Publish(name.topic())
	}
	return err
}

// SweepTopic says that Sweep has something to do.
const SweepTopic pubsub.Topic = "chat-sweep"

const (
	sweepBatch = 200
	// sweepRest gathers lines into batches, and so is how long one may outstay its Life.
	sweepRest = time.Minute
)

// Sweep is the pubsub.Task that deletes old lines. It sets its own timer, for it may have days to wait.
func (s *Service) Sweep(context.Context) (again time.Time, err error) {
	s.setSweepTimer(nil)
	oldest, err := s.config.Store.OldestLine()
	if err != nil || oldest.IsZero() {
		return again, err
	}
	now := s.config.Clock.Now()
	if wait := oldest.Add(Life).Sub(now); wait > 0 {
		s.setSweepTimer(s.config.Clock.AfterFunc(max(wait, sweepRest), func() { s.config.Bus.Deliver(SweepTopic) }))
		return again, nil
	}
	return now, s.deleteLines(func(tx Writer) ([]Channel, error) { return tx.ExpireLines(now.Add(-Life), sweepBatch) })
}

// Close stops the timer, after the last Sweep.
func (s *Service) Close() { s.setSweepTimer(nil) }

func (s *Service) setSweepTimer(timer clockwork.Timer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sweepTimer != nil {
		s.sweepTimer.Stop()
	}
	s.sweepTimer = timer
}

// planSweep follows a new line, which may be the only one.
func (s *Service) planSweep() {
	s.mu.Lock()
	planned := s.sweepTimer != nil
	s.mu.Unlock()
	if !planned {
		s.config.Bus.Deliver(SweepTopic)
	}
}
