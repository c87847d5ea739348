package store

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"

	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/pubsub"
)

// maxBacklog is how many changes may wait for the database. Past it they are
// dropped, and the node writes its whole state again and has everyone resync.
const maxBacklog = 50_000

type topicSet map[pubsub.Topic]struct{}

// peers is what a node tells the others, through PostgreSQL. The calls only note what is wanted; three
// goroutines tell the database, listen to it, and deliver to the hall.
type peers struct {
	db  *postgresDB
	log *slog.Logger
	// node is this run's row in the nodes table, and its LISTEN channel.
	node string

	ctx               context.Context
	cancel            context.CancelFunc
	running           sync.WaitGroup
	toSend, toDeliver chan struct{}

	mu       sync.Mutex
	followed topicSet
	visits   map[string]presence.Presence
	backlog  backlog
	// stale says that the database may lack some of followed and visits.
	stale     bool
	listening bool
	inbox     topicSet
	resyncDue bool
}

// backlog is what has changed since the database was last told.
type backlog struct {
	interests, published topicSet
	visits               map[string]struct{}
}

func newBacklog() backlog { return backlog{topicSet{}, topicSet{}, map[string]struct{}{}} }

func (b backlog) size() int { return len(b.interests) + len(b.published) + len(b.visits) }

func joinPeers(ctx context.Context, db *postgresDB, log *slog.Logger) (*peers, error) {
	p := &peers{
		db: db, log: log, node: "arcade_" + strings.ToLower(rand.Text()),
		toSend: make(chan struct{}, 1), toDeliver: make(chan struct{}, 1),
		followed: topicSet{}, visits: map[string]presence.Presence{}, backlog: newBacklog(), inbox: topicSet{},
		listening: true,
	}
	listener, err := p.subscribe(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := listener.Exec(ctx, insertNode, p.node); err != nil {
		hangUp(listener)
		return nil, err
	}
	p.ctx, p.cancel = context.WithCancel(context.WithoutCancel(ctx))
	p.running.Go(func() { p.listen(listener) })
	p.running.Go(p.send)
	return p, nil
}

func wake(mailbox chan struct{}) {
	select {
	case mailbox <- struct{}{}:
	default:
	}
}

// note makes a change that the database must hear of.
func (p *peers) note(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	if p.backlog.size() > maxBacklog {
		p.backlog, p.stale = newBacklog(), true
	}
	wake(p.toSend)
}

func (p *peers) Follow(topic pubsub.Topic) {
	p.note(func() { p.followed[topic], p.backlog.interests[topic] = struct{}{}, struct{}{} })
}

func (p *peers) Unfollow(topic pubsub.Topic) {
	p.note(func() {
		delete(p.followed, topic)
		delete(p.inbox, topic)
		p.backlog.interests[topic] = struct{}{}
	})
}

func (p *peers) Publish(topic pubsub.Topic) {
	p.note(func() { p.backlog.published[topic] = struct{}{} })
}

func (p *peers) Arrive(presence presence.Presence) {
	p.note(func() { p.visits[presence.Visit], p.backlog.visits[presence.Visit] = presence, struct{}{} })
}

func (p *peers) Depart(visit string) {
	p.note(func() {
		delete(p.visits, visit)
		p.backlog.visits[visit] = struct{}{}
	})
}

func (p *peers) connected() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.listening
}

// Start calls notice and resync from one goroutine, so a slow hall delays no heartbeat.
func (p *peers) Start(notice func(pubsub.Topic), resync func()) {
	p.running.Go(func() {
		for {
			select {
			case <-p.ctx.Done():
				return
			case <-p.toDeliver:
			}
			p.mu.Lock()
			topics, resyncDue := p.inbox, p.resyncDue
			p.inbox, p.resyncDue = topicSet{}, false
			p.mu.Unlock()
			if resyncDue {
				resync()
			}
			for topic := range topics {
				notice(topic)
			}
		}
	})
}

// deliver queues notices. The inbox never holds more than is followed.
func (p *peers) deliver(topics ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, topic := range topics {
		if topic == resyncTopic {
			p.resyncDue = true
		} else if _, ok := p.followed[pubsub.Topic(topic)]; ok {
			p.inbox[pubsub.Topic(topic)] = struct{}{}
		}
		wake(p.toDeliver)
	}
}
