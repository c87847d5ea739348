package server

import (
	"context"
	"io"
	"sync"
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
	tooLong  bool
	started  bool
	requests int

	done chan struct{} // closed when the command has ended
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
	ch := &channel{
		Channel: raw, conn: c, in: newInbox(c.link), done: make(chan struct{}),
		stdout: &patientWriter{to: raw, conn: c}, stderr: &patientWriter{to: raw.Stderr(), conn: c},
	}
	ch.ctx, ch.end = context.WithCancelCause(c.ctx)
	defer ch.finish()
	context.AfterFunc(ch.ctx, ch.in.close)
	go ch.in.fill(raw)
	go ch.refuseExtendedData()

	for req := range requests {
		if !ch.answer(req) {
			continue
		}
		only := make(chan *gossh.Request, 1)
		only <- req
		close(only)
		ssh.DefaultSessionHandler(library, peer, accepted{request, ch, only}, channelContext{ctx, ch})
		ch.started = true
	}
}

// finish keeps the channel's place until its command has really ended.
func (ch *channel) finish() {
	ch.end(nil)
	if ch.started {
		<-ch.done
	}
}

// refuseExtendedData hangs up on a client that writes to its own standard
// error. None does, and x/crypto would keep it all.
func (ch *channel) refuseExtendedData() {
	if n, _ := ch.Stderr().Read(make([]byte, 1)); n > 0 {
		ch.conn.hangUp(errFlood)
	}
}

// answer replies to a request, unless it is the one that starts the command.
func (ch *channel) answer(req *gossh.Request) (start bool) {
	ok := false
	switch {
	case req.Type == "window-change":
		ok = ch.resize(req.Payload)
	case ch.started:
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
	if !ch.started {
		if ch.requests++; ch.requests > maxSetupRequests {
			ch.conn.hangUp(errRequests)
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
	ch.pty = true
	ch.window.Resize(term.Fit(pty.Columns, pty.Rows))
	return true
}

func (ch *channel) resize(payload []byte) bool {
	var size struct{ Columns, Rows, Width, Height uint32 }
	if !ch.pty || gossh.Unmarshal(payload, &size) != nil {
		return false
	}
	ch.window.Resize(term.Fit(size.Columns, size.Rows))
	return true
}

// watchIdle ends the session once its input has been quiet for limit. A key
// press costs no timer: the timer looks at the last one when it fires.
func (ch *channel) watchIdle(limit time.Duration) (stop func()) {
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
		if left := limit - ch.in.quiet(); left <= 0 {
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

// patientWriter drops a client that leaves a write waiting. A TCP deadline
// would not do: the wait is usually for SSH's own window.
type patientWriter struct {
	to   io.Writer
	conn *connection

	mu    sync.Mutex
	timer *time.Timer
}

func (w *patientWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if limit := w.conn.server.limits.Write; w.timer == nil {
		w.timer = time.AfterFunc(limit, func() { w.conn.hangUp(errSlowReader) })
	} else {
		w.timer.Reset(limit)
	}
	defer w.timer.Stop()
	return w.to.Write(p)
}
