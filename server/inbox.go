package server

import (
	"bytes"
	"io"
	"sync"
	"time"
)

// inbox is a session's input. It empties x/crypto's unbounded queue into a
// bounded one, and has the link stop reading while that is full.
type inbox struct {
	link *link

	mu      sync.Mutex
	changed sync.Cond
	unread  bytes.Buffer
	ended   bool // the client has sent its last
	closed  bool // the session wants no more
	last    time.Time
}

func newInbox(link *link) *inbox {
	in := &inbox{link: link, last: time.Now()}
	in.changed.L = &in.mu
	return in
}

// fill copies from the channel until it ends.
func (in *inbox) fill(channel io.Reader) {
	buf := make([]byte, 512)
	for {
		n, err := channel.Read(buf)
		in.add(buf[:n], err != nil)
		if err != nil {
			return
		}
	}
}

func (in *inbox) add(data []byte, last bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.closed {
		return
	}
	in.unread.Write(data)
	in.ended, in.last = last, time.Now()
	in.changed.Broadcast()
	if in.unread.Len() < maxUnread {
		return
	}
	in.link.hold()
	defer in.link.release()
	for in.unread.Len() >= maxUnread && !in.closed {
		in.changed.Wait()
	}
}

// Read returns io.EOF once the input or the session has ended.
func (in *inbox) Read(p []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for in.unread.Len() == 0 && !in.ended && !in.closed {
		in.changed.Wait()
	}
	in.changed.Broadcast()
	return in.unread.Read(p)
}

// close discards what is unread and whatever else arrives.
func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed, in.unread = true, bytes.Buffer{}
	in.changed.Broadcast()
}

// quiet is the time since the client last sent input.
func (in *inbox) quiet() time.Duration {
	in.mu.Lock()
	defer in.mu.Unlock()
	return time.Since(in.last)
}
