package server

import (
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// OpenSSH 9.5 and later hides the timing of keys among pings, 50 a second. Waking for each
// costs far more than the keys do. So while many connections ping, each of those is read only
// once a period, and its answers go out together. Every ping is still answered.
const (
	pingPeriod = 40 * time.Millisecond
	// pingPhases spreads the connections over the period.
	pingPhases = 8
	// manyPinging is the number of connections from which that is worth the delay: their pings take about half a core.
	manyPinging = 400
	// pingRun is how many reads in a row with no input mark a connection as pinging.
	pingRun = 4
	// maxPingBatch is the most bytes in a read of a period's pings.
	maxPingBatch = 512
	// maxHeld is the most bytes of answers that wait.
	maxHeld = 1024
)

// pingCounter counts a server's connections that have pinged in this second and in the last.
type pingCounter struct {
	mu        sync.Mutex
	second    int64
	now, last int
}

// count adds a connection to a second, and says whether there are many.
func (c *pingCounter) count(second int64) (many bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if second != c.second && second != c.second-1 {
		c.last = 0
		if second == c.second+1 {
			c.last = c.now
		}
		c.second = second
		c.now = 0
	}
	c.now++
	return max(c.now, c.last) >= manyPinging
}

// batchedConn reads and answers a pinging connection in batches, while the server is busy with many.
type batchedConn struct {
	net.Conn
	counter *pingCounter
	// input is set when a read has brought input for a session.
	input atomic.Bool

	// Only the reading goroutine uses these. quiet counts the reads since the last input, and quietBefore those before it.
	quiet, quietBefore int
	counted            int64
	busy               bool
	phase              time.Duration

	mu      sync.Mutex
	holding bool
	held    []byte
}

func newBatchedConn(conn net.Conn, counter *pingCounter) *batchedConn {
	return &batchedConn{Conn: conn, counter: counter, phase: rand.N(pingPeriod).Truncate(pingPeriod / pingPhases)}
}

// pause comes before a read. small says that the last may have been only a terminal's pings.
func (b *batchedConn) pause(small bool) error {
	b.quiet++
	if b.input.Swap(false) {
		b.quietBefore, b.quiet = b.quiet, 0
	}
	if !small {
		b.quietBefore, b.quiet = 0, 0
	}
	if max(b.quiet, b.quietBefore) <= pingRun {
		return nil
	}
	now := time.Now()
	if second := now.Unix(); second != b.counted {
		b.counted = second
		b.busy = b.counter.count(second)
	}
	if !b.busy {
		return nil
	}
	b.mu.Lock()
	b.holding = true
	b.mu.Unlock()
	time.Sleep(pingPeriod - (time.Duration(now.UnixNano())+b.phase)%pingPeriod)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.holding = false
	return b.writeHeld()
}

// Write holds a few bytes back during a pause.
func (b *batchedConn) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.holding && len(b.held)+len(p) <= maxHeld {
		b.held = append(b.held, p...)
		return len(p), nil
	}
	if err := b.writeHeld(); err != nil {
		return 0, err
	}
	return b.Conn.Write(p)
}

// flush sends what is held, because a frame must not wait for the pause to end.
func (b *batchedConn) flush() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.writeHeld()
}

// Close first sends what is held, unless the client is holding up a write.
func (b *batchedConn) Close() error {
	if b.mu.TryLock() {
		if len(b.held) > 0 && b.SetWriteDeadline(time.Now().Add(pingPeriod)) == nil {
			_ = b.writeHeld() // the connection closes either way
		}
		b.mu.Unlock()
	}
	return b.Conn.Close()
}

func (b *batchedConn) writeHeld() (err error) {
	if len(b.held) > 0 {
		_, err = b.Conn.Write(b.held)
		b.held = b.held[:0]
	}
	return err
}
