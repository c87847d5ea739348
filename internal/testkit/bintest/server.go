package bintest

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Server is a running arcade serve. It is killed when its test ends.
type Server struct {
	// Addr is where it serves SSH.
	Addr string

	t       testing.TB
	command *exec.Cmd
	output  transcript
	exited  chan struct{}
}

// Serve starts a server on a free port and waits until it serves. Later args
// override earlier ones, so they may name a --listen of their own.
func (b Binary) Serve(t testing.TB, args ...string) *Server {
	t.Helper()
	return b.Start(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
}

// Start is Serve for any program that prints "is open on" and its address.
func (b Binary) Start(t testing.TB, args ...string) *Server {
	t.Helper()
	s := &Server{t: t, exited: make(chan struct{}), output: transcript{grew: make(chan struct{})}}
	s.command = b.Command(context.Background(), t, args...)
	s.command.Stdout, s.command.Stderr = &s.output, &s.output
	if err := s.command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = s.command.Wait() // Stop reports the status
		close(s.exited)
	}()
	t.Cleanup(func() {
		s.Kill()
		if t.Failed() {
			t.Logf("output of the server on %s:\n%s", s.Addr, s.Output())
		}
	})
	s.Addr = s.WaitFor(`is open on (\S+)\n`)[1]
	return s
}

// Output is all that the server has printed and logged.
func (s *Server) Output() string {
	text, _ := s.output.read()
	return text
}

// WaitFor waits until Output matches a regular expression, and returns the
// match and its groups.
func (s *Server) WaitFor(pattern string) []string {
	s.t.Helper()
	wanted := regexp.MustCompile(pattern)
	timeout := time.After(patience)
	for over := false; ; {
		text, grew := s.output.read()
		if found := wanted.FindStringSubmatch(text); found != nil {
			return found
		}
		if over {
			s.t.Fatalf("the server never printed %q", pattern)
		}
		select {
		case <-grew:
		case <-s.exited:
			over = true
		case <-timeout:
			over = true
		}
	}
}

// Get fetches a path from a server that was given --metrics 127.0.0.1:0.
func (s *Server) Get(path string) (status int, body string) {
	s.t.Helper()
	client := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(s.WaitFor(`(http://\S+)/metrics`)[1] + path)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

// Signal sends the server a signal.
func (s *Server) Signal(signal os.Signal) {
	s.t.Helper()
	if err := s.command.Process.Signal(signal); err != nil {
		s.t.Fatal(err)
	}
}

// Stop sends SIGTERM and returns the exit status.
func (s *Server) Stop() int {
	s.t.Helper()
	s.Signal(syscall.SIGTERM)
	select {
	case <-s.exited:
	case <-time.After(patience):
		s.t.Fatal("the server ignored SIGTERM")
	}
	return s.command.ProcessState.ExitCode()
}

// Kill is kill -9. It returns once the process is gone.
func (s *Server) Kill() {
	_ = s.command.Process.Kill() // it may have ended already
	<-s.exited
}

// transcript is output that can be waited on.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
	grew chan struct{}
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	close(t.grew)
	t.grew = make(chan struct{})
	return t.text.Write(p)
}

func (t *transcript) read() (text string, grew <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String(), t.grew
}
