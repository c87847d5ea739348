package server

import (
	"net"
	"sync/atomic"
	"time"
)

// link charges for a connection's encrypted bytes, and reads none while its
// address is in debt. That paces all that x/crypto does by itself, such as
// answering pings and exchanging keys again.
type link struct {
	net.Conn
	conn *connection
	// heard is set by each read, and cleared by each keep-alive.
	heard atomic.Bool
	// moved counts the bytes of the last read, and those written since.
	moved atomic.Int64

	// Only the reading goroutine uses these.
	early    []byte // read along with a PROXY header
	opening  opening
	lastRead time.Time
}

func (l *link) Read(p []byte) (int, error) {
	budget := l.conn.budget
	if !l.lastRead.IsZero() && l.moved.Load() > fewBytes {
		// x/crypto comes back for more once it has dealt with what it had.
		budget.Charge(min(time.Since(l.lastRead), maxBetweenReads))
	}
	n, err := l.next(p)
	if err != nil {
		return n, err
	}
	l.heard.Store(true)
	budget.Charge(readPrice + priceOf(n, readBytePrice))
	if !l.opening.complete() {
		if err := l.checkOpening(p[:n]); err != nil {
			return 0, err
		}
	}
	if budget.AwaitTurn(l.conn.open) != nil {
		return 0, net.ErrClosed
	}
	l.lastRead = time.Now()
	l.moved.Store(int64(n))
	return n, nil
}

func (l *link) Write(p []byte) (int, error) {
	l.conn.budget.Charge(writePrice + priceOf(len(p), writtenBytePrice))
	l.moved.Add(int64(len(p)))
	return l.Conn.Write(p)
}

// RemoteAddr is the only part of a link that the library's callbacks can reach,
// so it leads back to the connection.
func (l *link) RemoteAddr() net.Addr { return linkAddr{l.Conn.RemoteAddr(), l.conn} }

type linkAddr struct {
	net.Addr
	conn *connection
}

func (l *link) next(p []byte) (int, error) {
	if len(l.early) == 0 {
		return l.Conn.Read(p)
	}
	n := copy(p, l.early)
	l.early = l.early[n:]
	return n, nil
}

// checkOpening hangs up on junk, and charges for a real handshake.
func (l *link) checkOpening(data []byte) error {
	c := l.conn
	if !l.opening.accept(data) {
		c.hangUp(errNotSSH)
		return errNotSSH
	}
	if l.opening.complete() {
		c.server.door.spoke(c)
		c.expect(errHandshake, c.server.limits.Handshake)
		c.budget.Charge(handshakePrice)
	}
	return nil
}
