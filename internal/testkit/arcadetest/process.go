package arcadetest

import (
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// process is a running command: what Stream and Terminal share.
type process struct {
	t       testing.TB
	session *gossh.Session
	stdin   io.WriteCloser

	mu             sync.Mutex
	changed        chan struct{} // closed and replaced whenever the rest changes
	stdout, stderr strings.Builder
	exit           int
	ended          bool
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

// start runs command. show, if not nil, also gets the output, under the lock.
func (c *Client) start(session *gossh.Session, command string, show func([]byte)) *process {
	c.t.Helper()
	p := &process{t: c.t, session: session, changed: make(chan struct{})}
	collect := func(into *strings.Builder) writerFunc {
		return func(data []byte) {
			p.change(func() {
				into.Write(data)
				if show != nil {
					show(data)
				}
			})
		}
	}
	session.Stdout, session.Stderr = collect(&p.stdout), collect(&p.stderr)
	var err error
	if p.stdin, err = session.StdinPipe(); err != nil {
		c.t.Fatal(err)
	}
	if command == "" {
		err = session.Shell()
	} else {
		err = session.Start(command)
	}
	if err != nil {
		c.t.Fatalf("start %.80q: %v", command, err)
	}
	go func() {
		exit := 0
		if err := session.Wait(); err != nil {
			exit = -1
			if status, ok := errors.AsType[*gossh.ExitError](err); ok {
				exit = status.ExitStatus()
			}
		}
		p.change(func() { p.exit, p.ended = exit, true })
	}()
	return p
}

func (p *process) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
	close(p.changed)
	p.changed = make(chan struct{})
}

// await calls ready, under the lock, after each change. It returns false if
// the command ends or Patience runs out first.
func (p *process) await(ready func() bool) bool {
	late := time.After(Patience)
	for {
		p.mu.Lock()
		ok := ready()
		ended, changed := p.ended, p.changed
		p.mu.Unlock()
		if ok || ended {
			return ok
		}
		select {
		case <-changed:
		case <-late:
			return false
		}
	}
}

// Output returns all that the command has written so far, as it was sent.
func (p *process) Output() Result {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Result{Stdout: p.stdout.String(), Stderr: p.stderr.String(), Exit: p.exit}
}

// Wait waits for the command to end.
func (p *process) Wait() Result {
	p.t.Helper()
	if !p.await(func() bool { return p.ended }) {
		p.t.Fatalf("the command did not end; it wrote:\n%s", p.tail())
	}
	return p.Output()
}

// Type sends bytes as they are, such as "j", "\r" or "\x1b[A".
func (p *process) Type(text string) {
	p.t.Helper()
	if _, err := io.WriteString(p.stdin, text); err != nil {
		p.t.Fatalf("send %.80q: %v; the command wrote:\n%s", text, err, p.tail())
	}
}

// Input is the command's input, for writes that may fail.
func (p *process) Input() io.Writer { return p.stdin }

// CloseInput ends the input, leaving the session open.
func (p *process) CloseInput() { _ = p.stdin.Close() }

// Close closes the session, leaving the connection open.
func (p *process) Close() { _ = p.session.Close() }

func (p *process) tail() string {
	got := p.Output()
	return got.Stdout[max(0, len(got.Stdout)-2000):] + got.Stderr
}
