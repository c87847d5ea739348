package db

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	heartbeatEvery = 2 * time.Second
	// nodeExpiry is how long a node may be silent before the others drop it.
	nodeExpiry = 8 * time.Second
	// sendPause lets a busy node's notices gather into one transaction.
	sendPause = 2 * time.Millisecond
	// leaveLimit keeps a dead database from delaying a shutdown.
	leaveLimit = time.Second

	// resyncTopic is the notice that tells a node to read everything again.
	resyncTopic = ""

	insertNode   = `INSERT INTO nodes (id, seen) VALUES ($1, now())`
	deleteNode   = `DELETE FROM nodes WHERE id = $1`
	resyncOthers = `SELECT pg_notify(id, '') FROM nodes WHERE id <> $1`
)

var errExpired = errors.New("the other nodes took this one for dead")

// send keeps the database up to date with this node. After any failure it
// starts over, rather than work out what was lost.
func (p *Peers) send() {
	heartbeat := time.NewTicker(heartbeatEvery)
	defer heartbeat.Stop()
	failing := false
	for pause := sendPause; p.pause(pause); {
		var err error
		select {
		case <-p.ctx.Done():
			return
		case <-heartbeat.C:
			err = p.beat()
		case <-p.toSend:
			err = p.flush()
		}
		pause = sendPause
		if err != nil {
			if !failing && p.ctx.Err() == nil {
				p.log.Warn("cannot reach the other nodes", "error", err)
			}
			p.note(func() { p.stale = true })
			pause = retryPause
		}
		failing = err != nil
	}
}

// commit runs a batch as one transaction. Its notices go out once it has committed.
func (p *Peers) commit(ctx context.Context, batch *pgx.Batch) error {
	return p.db.borrow(ctx, func(in pgExecutor) error { return in.conn.SendBatch(in.ctx, batch).Close() })
}

// beat says that this node lives, and drops those that have stopped saying so.
func (p *Peers) beat() error {
	var batch pgx.Batch
	batch.Queue(`UPDATE nodes SET seen = now() WHERE id = $1`, p.node).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() == 0 {
			return errExpired
		}
		return nil
	})
	batch.Queue(`
		WITH dead AS (
			DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE seen < now() - $1::interval FOR UPDATE SKIP LOCKED)
			RETURNING id)
		SELECT pg_notify(id, '') FROM nodes WHERE EXISTS (SELECT FROM dead)`, nodeExpiry)
	return p.commit(p.ctx, &batch)
}

// flush writes the backlog, or this node's whole state if that is stale.
func (p *Peers) flush() error {
	news := p.takeNews()
	var batch pgx.Batch
	if news.afresh {
		batch.Queue(deleteNode, p.node)
		batch.Queue(insertNode, p.node)
		batch.Queue(resyncOthers, p.node)
	}
	queue := func(statement string, list []string) {
		if len(list) > 0 {
			batch.Queue(statement, p.node, list)
		}
	}
	queue(`DELETE FROM interests WHERE node = $1 AND topic = ANY($2)`, news.unfollowed)
	queue(`INSERT INTO interests (node, topic) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING`, news.followed)
	queue(`DELETE FROM presence WHERE node = $1 AND visit = ANY($2)`, news.departed)
	if len(news.visits) > 0 {
		batch.Queue(`
			INSERT INTO presence (node, visit, match_id, since, details, person)
			SELECT $1, * FROM unnest($2::text[], $3::text[], $4::bigint[], $5::text[], $6::text[])
			ON CONFLICT (node, visit) DO UPDATE
			SET match_id = excluded.match_id, since = excluded.since, details = excluded.details, person = excluded.person`,
			p.node, news.visits, news.matches, news.since, news.details, news.people)
	}
	queue(`SELECT pg_notify(node, topic) FROM interests WHERE node <> $1 AND topic = ANY($2)`, news.published)
	if batch.Len() == 0 {
		return nil
	}
	if err := p.commit(p.ctx, &batch); err != nil {
		return err
	}
	// Whatever was published before these rows were visible is caught by reading now.
	p.deliver(news.followed...)
	if news.afresh {
		p.deliver(resyncTopic)
	}
	return nil
}

// news is a backlog as the columns that the database takes.
type news struct {
	afresh                                    bool
	followed, unfollowed, published, departed []string
	visits, matches, details, people          []string
	since                                     []int64
}

func (p *Peers) takeNews() news {
	p.mu.Lock()
	defer p.mu.Unlock()
	changed, n := p.backlog, news{afresh: p.stale}
	p.backlog, p.stale = newBacklog(), false
	if n.afresh {
		maps.Copy(changed.interests, p.followed)
		for visit := range p.visits {
			changed.visits[visit] = struct{}{}
		}
	}
	for topic := range changed.interests {
		if _, ok := p.followed[topic]; ok {
			n.followed = append(n.followed, string(topic))
		} else {
			n.unfollowed = append(n.unfollowed, string(topic))
		}
	}
	for topic := range changed.published {
		n.published = append(n.published, string(topic))
	}
	for id := range changed.visits {
		visit, here := p.visits[id]
		if !here {
			n.departed = append(n.departed, id)
			continue
		}
		n.visits = append(n.visits, id)
		n.matches = append(n.matches, visit.Match)
		n.since = append(n.since, Millis(visit.Since))
		n.details = append(n.details, visit.Details)
		n.people = append(n.people, visit.Person)
	}
	return n
}

// leave withdraws this node. The resync stands in for any notice still unsent.
func (p *Peers) leave() {
	p.cancel()
	p.running.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), leaveLimit)
	defer cancel()
	var batch pgx.Batch
	batch.Queue(deleteNode, p.node)
	batch.Queue(resyncOthers, p.node)
	if err := p.commit(ctx, &batch); err != nil {
		p.log.Warn("could not sign off; the other nodes will expire this one", "error", err)
	}
}
