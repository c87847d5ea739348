package server

import (
	"cmp"
	"io"
	"sync"
	"time"
)

// timeoutWriter abandons a channel that leaves a write waiting. A TCP deadline
// would not do: the wait is usually for SSH's own window.
type timeoutWriter struct {
	to      io.Writer
	channel *channel

	mu    sync.Mutex
	timer *time.Timer
}

func (w *timeoutWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if limit := w.channel.conn.server.limits.Write; w.timer == nil {
		w.timer = time.AfterFunc(limit, w.channel.abandon)
	} else {
		w.timer.Reset(limit)
	}
	defer w.timer.Stop()
	n, err := w.to.Write(p)
	return n, cmp.Or(err, w.channel.conn.batched.release(true))
}
