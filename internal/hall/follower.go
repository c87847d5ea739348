package hall

import (
	"strings"
	"sync/atomic"

	"arcade.example/arcade/internal/hall/social"
	"arcade.example/arcade/internal/pubsub"
)

// follower keeps a visit's inbox and blocks up to date.
type follower struct {
	visit  *Visit
	topics []pubsub.Topic

	blocked     []social.Block
	blocksFresh atomic.Bool
	// links is the hall's count when blocked was read.
	links int64
}

// follow changes over to the topics of a player or a guest's visit, or with "" to none.
func (f *follower) follow(person string) {
	for _, topic := range f.topics {
		f.visit.hall.bus.Unfollow(topic, f)
	}
	if f.topics = nil; person != "" {
		f.topics = []pubsub.Topic{seatsTopic(person), turnsTopic(person), blocksTopic(person)}
	}
	for _, topic := range f.topics {
		f.visit.hall.bus.Follow(topic, f)
	}
	f.visit.Inbox.Outdate()
	f.blocksFresh.Store(false)
}

// Notice implements pubsub.Follower.
func (f *follower) Notice(topic pubsub.Topic) {
	switch {
	case strings.HasPrefix(string(topic), string(seatsTopic(""))):
		f.visit.Inbox.Outdate()
	case strings.HasPrefix(string(topic), string(turnsTopic(""))):
		f.visit.Inbox.TurnPassed()
	default:
		f.blocksFresh.Store(false)
	}
	f.visit.mailbox.Wake()
}

// blocks is as last known if the store is away.
func (f *follower) blocks() []social.Block {
	links := f.visit.hall.links.Load()
	if fresh := f.blocksFresh.Swap(true); fresh && links == f.links {
		return f.blocked
	}
	blocked, err := f.visit.People.Blocks()
	if err != nil {
		f.blocksFresh.Store(false)
		return f.blocked
	}
	f.blocked, f.links = blocked, links
	return blocked
}
