package server

import (
	"context"
	"encoding/binary"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/server/internal/term"
)

// channel is one SSH session channel. It answers the client's requests itself,
// and lets the library see only the one that starts a command: the library
// keeps every variable and size as sent, and blocks on window changes.
type channel struct {
	gossh.Channel
	conn *connection

	ctx context.Context // ends with the channel; the library's is the connection's
	end context.CancelCauseFunc

	in             *inbox
	stdout, stderr *patientWriter
	window         term.Window

	// These are settled before the command starts.
	env      term.Environment
	pty      bool
	noEcho   bool
	tooLong  bool
	requests int

	started atomic.Bool
	running atomic.Bool   // the connection counts its command
	done    chan struct{} // closed when the command has ended
}

// channelContext carries a channel through the library to our middleware.
type channelContext struct {
	ssh.Context
	channel *channel
}

// accepted shows the library a channel that is already open.
type accepted struct {
	gossh.NewChannel
	channel  gossh.Channel
	requests <-chan *gossh.Request
}

func (a accepted) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	return a.channel, a.requests, nil
}

// serveChannel runs a session channel until the client closes it or goes.
func serveChannel(library *ssh.Server, peer *gossh.ServerConn, request gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	defer c.contain()
	c.budget.Charge(channelPrice)
	if request.ChannelType() != "session" {
		c.refuseChannel(request, errUnsupported)
		return
	}
	if !c.addChannel(peer) {
		c.refuseChannel(request, errChannels)
		return
	}
	defer c.removeChannel()
	raw, requests, err := request.Accept()
	if err != nil {
		return
	}
	ch := &channel{Channel: raw, conn: c, done: make(chan struct{})}
	ch.in = newInbox(ch)
	ch.stdout, ch.stderr = &patientWriter{to: raw, channel: ch}, &patientWriter{to: raw.Stderr(), channel: ch}
	ch.ctx, ch.end = context.WithCancelCause(c.ctx)
	defer ch.finish()
	context.AfterFunc(ch.ctx, ch.in.close)
	go ch.in.fill()
	go ch.refuseExtendedData()

	for req := range requests {
		c.budget.Charge(requestPrice)
		if !ch.answer(req) {
			continue
		}
		only := make(chan *gossh.Request, 1)
		only <- req
		close(only)
		ch.started.Store(true)
		ssh.DefaultSessionHandler(library, peer, accepted{request, ch, only}, channelContext{ctx, ch})
	}
}

// finish keeps the channel's place until its command has really ended.
func (ch *channel) finish() {
	ch.end(nil)
	if ch.started.Load() {
		<-ch.done
	}
}

// setRunning tells the connection that the command has started, or no longer counts.
func (ch *channel) setRunning(running bool) {
	switch was := ch.running.Swap(running); {
	case running && !was:
		ch.conn.addRunning(+1)
	case was && !running:
		ch.conn.addRunning(-1)
	}
}

// refuse ends this channel and no other. A command says why itself.
func (ch *channel) refuse(why refusal) {
	if ch.ctx.Err() != nil {
		return
	}
	ch.end(why)
	if !ch.started.Load() {
		ch.conn.server.reporter.refused(why.cause, "address", ch.conn.address)
		_ = ch.Close() // fails only if the client has gone
	}
}

// abandon gives up on a channel that its client does not read. The waiting write
// ends only when the client closes the channel too, or with the connection,
// which is dropped unless something else is running on it.
func (ch *channel) abandon() {
	ch.end(errSlowReader)
	ch.setRunning(false)
	ch.conn.server.reporter.refused(errSlowReader.cause, "address", ch.conn.address)
	if !ch.conn.busy() {
		ch.conn.close()
	}
	_ = ch.Close() // fails only if the client has gone
}

// refuseExtendedData ends a channel whose client writes to its own standard
// error. None does, and x/crypto would keep it all.
func (ch *channel) refuseExtendedData() {
	if n, _ := ch.Stderr().Read(make([]byte, 1)); n > 0 {
		go ch.refuse(errFlood)
		_, _ = io.Copy(io.Discard, ch.Stderr())
	}
}

// answer replies to a request, unless it is the one that starts the command.
func (ch *channel) answer(req *gossh.Request) (start bool) {
	ok := false
	switch {
	case req.Type == "window-change":
		ok = ch.resize(req.Payload)
	case ch.started.Load(), ch.ctx.Err() != nil:
	case req.Type == "shell":
		req.Payload = nil
		return true
	case req.Type == "exec":
		var exec struct{ Command string }
		if gossh.Unmarshal(req.Payload, &exec) != nil {
			break
		}
		if ch.tooLong = len(exec.Command) > maxCommand; ch.tooLong {
			req.Payload = nil
		}
		return true
	case req.Type == "pty-req":
		ok = ch.openTerminal(req.Payload)
	case req.Type == "env":
		var variable struct{ Name, Value string }
		ok = gossh.Unmarshal(req.Payload, &variable) == nil && len(variable.Value) <= maxVariable &&
			ch.env.Set(variable.Name, variable.Value)
	case req.Type == "subsystem":
		ch.conn.server.reporter.refused(errUnsupported.cause, "address", ch.conn.address, "request", req.Type)
		_, _ = io.WriteString(ch.stderr, errUnsupported.message+"\r\n")
	}
	if !ch.started.Load() {
		if ch.requests++; ch.requests > maxSetupRequests {
			ch.refuse(errRequests)
		}
	}
	_ = req.Reply(ok, nil)
	return false
}

func (ch *channel) openTerminal(payload []byte) bool {
	var pty struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        string
	}
	if ch.pty || gossh.Unmarshal(payload, &pty) != nil {
		return false
	}
	if len(pty.Term) <= maxVariable {
		ch.env.Term = pty.Term
	}
	ch.pty, ch.noEcho = true, echoIsOff([]byte(pty.Modes))
	ch.window.Resize(term.Fit(pty.Columns, pty.Rows))
	return true
}

// echoIsOff reads a terminal's modes: each is a code and a 32-bit value, up to
// the code 0 or one of 160 and above (RFC 4254, 8).
func echoIsOff(modes []byte) (off bool) {
	const size, firstUndefined = 5, 160
	for ; len(modes) >= size && modes[0] != 0 && modes[0] < firstUndefined; modes = modes[size:] {
		if modes[0] == gossh.ECHO {
			off = binary.BigEndian.Uint32(modes[1:]) == 0
		}
	}
	return off
}

func (ch *channel) resize(payload []byte) bool {
	var size struct{ Columns, Rows, Width, Height uint32 }
	if !ch.pty || gossh.Unmarshal(payload, &size) != nil {
		return false
	}
	ch.window.Resize(ch.window.Size().With(size.Columns, size.Rows))
	return true
}

// watchIdle ends the session once its input has been quiet for limit, unless it
// is excused. A key press costs no timer: the timer looks at the last one when it fires.
func (ch *channel) watchIdle(limit time.Duration, excused func() bool) (stop func()) {
	if limit == 0 {
		return func() {}
	}
	var mu sync.Mutex
	var timer *time.Timer
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(limit, func() {
		mu.Lock()
		defer mu.Unlock()
		left := limit - ch.in.quiet()
		if excused() {
			left = limit
		}
		if left <= 0 {
			ch.end(errIdle)
		} else if timer != nil {
			timer.Reset(left)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}

// patientWriter abandons a channel that leaves a write waiting. A TCP deadline
// would not do: the wait is usually for SSH's own window.
type patientWriter struct {
	to      io.Writer
	channel *channel

	mu    sync.Mutex
	timer *time.Timer
}

func (w *patientWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if limit := w.channel.conn.server.limits.Write; w.timer == nil {
		w.timer = time.AfterFunc(limit, w.channel.abandon)
	} else {
		w.timer.Reset(limit)
	}
	defer w.timer.Stop()
	return w.to.Write(p)
}
