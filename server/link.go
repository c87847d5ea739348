package server

import (
	"net"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// readSize is what x/crypto asks for. A read that fills it left more behind.
	readSize = 4096
	// caughtUp is how long a read must wait to show that nothing was queued.
	caughtUp = 250 * time.Millisecond
	// sshWindow is what x/crypto lets a client send ahead on a channel, with
	// room for the packets' own bytes.
	sshWindow = 9 << 18
	// forgivenDiscount keeps such bytes from slowing a script that pipes yes(1)
	// into one game after another, and from being a way round the allowance.
	forgivenDiscount = 4
)

// link meters a connection's bytes before they are decrypted. x/crypto buffers
// whatever a client sends, read or not, so this is the only place to push back.
type link struct {
	net.Conn
	conn *connection

	// Only the reading goroutine uses these.
	early       []byte // read along with a PROXY header
	opening     opening
	pace        *rate.Limiter
	behindSince time.Time // when the present backlog began

	mu       sync.Mutex
	holds    int           // sessions with more input than they can take
	released chan struct{} // closed when holds returns to zero
	forgiven bool
	free     int // bytes that the connection's own pace does not count
}

func (l *link) Read(p []byte) (int, error) {
	if err := l.waitForRoom(); err != nil {
		return 0, err
	}
	start := time.Now()
	n, err := l.next(p[:min(len(p), readSize)])
	if err != nil {
		return n, err
	}
	if !l.opening.complete() {
		return n, l.checkOpening(p[:n])
	}
	now, shared := time.Now(), l.conn.allowance.bytes
	if l.spendFree(n) {
		l.behindSince = time.Time{}
		return n, l.sleep(shared.ReserveN(now, n/forgivenDiscount).DelayFrom(now))
	}
	switch {
	case n < readSize || now.Sub(start) > caughtUp:
		l.behindSince = time.Time{}
	case l.behindSince.IsZero():
		l.behindSince = now
	case now.Sub(l.behindSince) > l.conn.server.limits.Backlog:
		return 0, l.flooded()
	}
	return n, l.sleep(max(l.pace.ReserveN(now, n).DelayFrom(now), shared.ReserveN(now, n).DelayFrom(now)))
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

// checkOpening hangs up on junk, and makes a real handshake wait its turn.
func (l *link) checkOpening(data []byte) error {
	if !l.opening.accept(data) {
		l.conn.hangUp(errNotSSH)
		return errNotSSH
	}
	if !l.opening.complete() {
		return nil
	}
	s := l.conn.server
	l.conn.expect(errHandshake, s.limits.Handshake)
	return l.sleep(s.door.nextTurn(l.conn))
}

func (l *link) sleep(d time.Duration) error {
	if d <= 0 {
		return nil
	}
	select {
	case <-time.After(d):
		return nil
	case <-l.conn.closed:
		return net.ErrClosed
	}
}

func (l *link) waitForRoom() error {
	l.mu.Lock()
	released := l.released
	l.mu.Unlock()
	if released == nil {
		return nil
	}
	select {
	case <-released:
		return nil
	case <-l.conn.closed:
		return net.ErrClosed
	case <-time.After(l.conn.server.limits.Backlog):
		return l.flooded()
	}
}

// flooded reads no more, but leaves the sessions a moment to say why.
func (l *link) flooded() error {
	l.conn.dismiss(errFlood, floodGrace)
	<-l.conn.closed
	return errFlood
}

// hold pauses reading until release has been called as often.
func (l *link) hold() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holds++; l.holds == 1 {
		l.released = make(chan struct{})
	}
}

func (l *link) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holds--; l.holds == 0 {
		close(l.released)
		l.released = nil
	}
}

// forgive lets through, once, what a client had sent ahead to a command that
// has finished. OpenSSH does not exit until it has written all of that.
func (l *link) forgive() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.forgiven {
		l.forgiven, l.free = true, sshWindow
	}
}

func (l *link) spendFree(n int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.free < n {
		return false
	}
	l.free -= n
	return true
}
