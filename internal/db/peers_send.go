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
	pause := sendPause
	for p.pause(pause) {
		var err error
		select {
		case <-p.ctx.Done():
			return
		case <-heartbeat.C:
			err = p.sendHeartbeat()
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
	return p.db.withConn(ctx, func(in pgConn) error { return in.conn.SendBatch(in.ctx, batch).Close() })
}

// sendHeartbeat updates this node's time in the nodes table, and deletes the nodes that have expired.
func (p *Peers) sendHeartbeat() error {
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
	out := p.takeOutgoing()
	var batch pgx.Batch
	if out.whole {
		batch.Queue(deleteNode, p.node)
		batch.Queue(insertNode, p.node)
		batch.Queue(resyncOthers, p.node)
	}
	queue := func(statement string, list []string) {
		if len(list) > 0 {
			batch.Queue(statement, p.node, list)
		}
	}
	queue(`DELETE FROM interests WHERE node = $1 AND topic = ANY($2)`, out.unfollowed)
	queue(`INSERT INTO interests (node, topic) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING`, out.followed)
	queue(`DELETE FROM presence WHERE node = $1 AND visit = ANY($2)`, out.departed)
	if len(out.visits) > 0 {
		batch.Queue(`
			INSERT INTO presence (node, visit, match_id, since, details, person)
			SELECT $1, * FROM unnest($2::text[], $3::text[], $4::bigint[], $5::text[], $6::text[])
			ON CONFLICT (node, visit) DO UPDATE
			SET match_id = excluded.match_id, since = excluded.since, details = excluded.details, person = excluded.person`,
			p.node, out.visits, out.matches, out.since, out.details, out.people)
	}
	queue(`SELECT pg_notify(node, topic) FROM interests WHERE node <> $1 AND topic = ANY($2)`, out.published)
	if batch.Len() == 0 {
		return nil
	}
	if err := p.commit(p.ctx, &batch); err != nil {
		return err
	}
	// Whatever was published before these rows were visible is caught by reading now.
	p.deliver(out.followed...)
	if out.whole {
		p.deliver(resyncTopic)
	}
	return nil
}

// outgoing is a backlog as the columns that the database takes. whole says that it is the node's whole state.
type outgoing struct {
	whole                                     bool
	followed, unfollowed, published, departed []string
	visits, matches, details, people          []string
	since                                     []int64
}

func (p *Peers) takeOutgoing() outgoing {
	p.mu.Lock()
	defer p.mu.Unlock()
	changed := p.backlog
	out := outgoing{whole: p.stale}
	p.backlog = newBacklog()
	p.stale = false
	if out.whole {
		maps.Copy(changed.interests, p.followed)
		for visit := range p.visits {
			changed.visits[visit] = struct{}{}
		}
	}
	for topic := range changed.interests {
		if _, ok := p.followed[topic]; ok {
			out.followed = append(out.followed, string(topic))
		} else {
			out.unfollowed = append(out.unfollowed, string(topic))
		}
	}
	for topic := range changed.published {
		out.published = append(out.published, string(topic))
	}
	for id := range changed.visits {
		visit, here := p.visits[id]
		if !here {
			out.departed = append(out.departed, id)
			continue
		}
		out.visits = append(out.visits, id)
		out.matches = append(out.matches, visit.Match)
		out.since = append(out.since, Millis(visit.Since))
		out.details = append(out.details, visit.Details)
		out.people = append(out.people, visit.Person)
	}
	return out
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
