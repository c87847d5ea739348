package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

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
	if err == nil {
		_, err = conn.Exec(ctx, `LISTEN `+p.node)
	}
	if err != nil {
		hangUp(conn)
		return nil, err
	}
	return conn, nil
}

func (p *Peers) listen(conn *pgx.Conn) {
	for {
		err := p.hear(conn)
		hangUp(conn)
		if p.ctx.Err() != nil {
			return
		}
		p.log.Warn("lost the connection to PostgreSQL", "error", err)
		p.note(func() { p.listening = false })
		if conn = p.resubscribe(); conn == nil {
			return
		}
		p.db.pool.Reset()
		p.note(func() { p.listening, p.stale = true, true })
		p.log.Info("connected to PostgreSQL again")
	}
}

// resubscribe returns nil if the store closes first.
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

// hear delivers notices until the connection fails.
func (p *Peers) hear(conn *pgx.Conn) error {
	for check := time.Now().Add(listenerCheckEvery); ; {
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

// pause waits, and says whether the store is still open.
func (p *Peers) pause(span time.Duration) bool {
	select {
	case <-p.ctx.Done():
		return false
	case <-time.After(span):
		return true
	}
}
