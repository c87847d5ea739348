package db

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"arcade.example/arcade/internal/pubsub"
)

// maxBacklog is how many changes may wait for the database. Past it they are
// dropped, and the node writes its whole state again and has everyone resync.
const maxBacklog = 50_000

type topicSet map[pubsub.Topic]struct{}

// Peers connects a node to the others, through PostgreSQL. Its methods only change memory. One
// goroutine sends the changes to the database, one listens to it, and one delivers notices to the hall.
type Peers struct {
	db  *postgresDB
	log *slog.Logger
	// node is this run's row in the nodes table, and its LISTEN channel.
	node string

	ctx               context.Context
	cancel            context.CancelFunc
	running           sync.WaitGroup
	toSend, toDeliver pubsub.Mailbox

	mu       sync.Mutex
	followed topicSet
	visits   map[string]Visit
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

func joinPeers(ctx context.Context, db *postgresDB, log *slog.Logger) (*Peers, error) {
	p := &Peers{
		db:        db,
		log:       log,
		node:      "arcade_" + strings.ToLower(rand.Text()),
		toSend:    pubsub.NewMailbox(),
		toDeliver: pubsub.NewMailbox(),
		followed:  topicSet{},
		visits:    map[string]Visit{},
		backlog:   newBacklog(),
		inbox:     topicSet{},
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

// note runs change under the lock, and wakes the sender.
func (p *Peers) note(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	if p.backlog.size() > maxBacklog {
		p.backlog = newBacklog()
		p.stale = true
	}
	p.toSend.Wake()
}

// Follow implements pubsub.Peers.
func (p *Peers) Follow(topic pubsub.Topic) {
	p.note(func() {
		p.followed[topic] = struct{}{}
		p.backlog.interests[topic] = struct{}{}
	})
}

// Unfollow implements pubsub.Peers.
func (p *Peers) Unfollow(topic pubsub.Topic) {
	p.note(func() {
		delete(p.followed, topic)
		delete(p.inbox, topic)
		p.backlog.interests[topic] = struct{}{}
	})
}

// Publish implements pubsub.Peers.
func (p *Peers) Publish(topic pubsub.Topic) {
	p.note(func() { p.backlog.published[topic] = struct{}{} })
}

// Visit is a row of the presence table.
type Visit struct {
	ID, Match, Person string
	Since             time.Time
	// Details is for the other nodes to read.
	Details string
}

// Node names this run of this node in the presence table.
func (p *Peers) Node() string { return p.node }

// Arrive adds or replaces one of this node's visits.
func (p *Peers) Arrive(visit Visit) {
	p.note(func() {
		p.visits[visit.ID] = visit
		p.backlog.visits[visit.ID] = struct{}{}
	})
}

// Depart undoes Arrive.
func (p *Peers) Depart(visit string) {
	p.note(func() {
		delete(p.visits, visit)
		p.backlog.visits[visit] = struct{}{}
	})
}

func (p *Peers) connected() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.listening
}

// Start begins delivery. notice gets each followed topic that another node publishes, and also
// each topic once its Follow has taken effect. resync says that notices may have been lost, or
// that a node has died. Both run on a goroutine of their own, so a slow hall delays no heartbeat.
func (p *Peers) Start(notice func(pubsub.Topic), resync func()) {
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
func (p *Peers) deliver(topics ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, topic := range topics {
		if topic == resyncTopic {
			p.resyncDue = true
		} else if _, ok := p.followed[pubsub.Topic(topic)]; ok {
			p.inbox[pubsub.Topic(topic)] = struct{}{}
		}
		p.toDeliver.Wake()
	}
}

const (
	// listenerCheckEvery is how often the listener tests its connection, which
	// also shows PostgreSQL that this node is not frozen.
	listenerCheckEvery = 5 * time.Second
	retryPause         = 250 * time.Millisecond
)

// subscribe opens the connection on which this node hears from the others.
func (p *Peers) subscribe(ctx context.Context) (*pgx.Conn, error) {
	conn, err := connect(ctx, p.db.pool.Config().ConnConfig, holdingTimeouts())
	if err != nil {
		return nil, err
	}
	err = awaitLock(ctx, conn, "pg_advisory_lock_shared", servingLock, p.log, "waiting for a restore or a migration to finish")
	if err != nil {
		hangUp(conn)
		return nil, err
	}
	if _, err := conn.Exec(ctx, `LISTEN `+p.node); err != nil {
		hangUp(conn)
		return nil, err
	}
	return conn, nil
}

func (p *Peers) listen(conn *pgx.Conn) {
	for {
		err := p.receive(conn)
		hangUp(conn)
		if p.ctx.Err() != nil {
			return
		}
		p.log.Warn("lost the connection to PostgreSQL", "error", err)
		p.note(func() { p.listening = false })
		conn = p.resubscribe()
		if conn == nil {
			return
		}
		p.db.pool.Reset()
		p.note(func() {
			p.listening = true
			p.stale = true
		})
		p.log.Info("connected to PostgreSQL again")
	}
}

// resubscribe returns nil if the database is closed first.
func (p *Peers) resubscribe() *pgx.Conn {
	for p.pause(retryPause) {
		ctx, cancel := context.WithTimeout(p.ctx, callLimit)
		conn, err := p.subscribe(ctx)
		cancel()
		if err == nil {
			return conn
		}
	}
	return nil
}

// receive delivers notices until the connection fails.
func (p *Peers) receive(conn *pgx.Conn) error {
	check := time.Now().Add(listenerCheckEvery)
	for {
		ctx, cancel := context.WithDeadline(p.ctx, check)
		notice, err := conn.WaitForNotification(ctx)
		cancel()
		if notice != nil {
			p.deliver(notice.Payload)
		}
		if pgconn.Timeout(err) {
			ctx, cancel = context.WithTimeout(p.ctx, connectLimit)
			err = conn.Ping(ctx)
			cancel()
			check = time.Now().Add(listenerCheckEvery)
		}
		if err != nil {
			return err
		}
	}
}

// pause waits, and says whether the database is still open.
func (p *Peers) pause(span time.Duration) bool {
	select {
	case <-p.ctx.Done():
		return false
	case <-time.After(span):
		return true
	}
}
