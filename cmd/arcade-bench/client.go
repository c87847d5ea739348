//go:build linux

package main

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"
)

const (
	// patience is how long a frame may take before its key counts as lost.
	patience = 30 * time.Second
	// firstFrameMark ends "Rules" in the menu, and "rules" in the key hints of a game.
	firstFrameMark = "ules"
	// gameOverMark is in the key hints of a finished game only.
	gameOverMark = "again"
	// zeroMark is in the question that Yacht asks before it scores a box as 0.
	zeroMark = "Give"
	// holdMark is in the key hints while a turn of Pig or Farkle can be ended.
	holdMark = " s hold"
)

func keyFrom(label string) gossh.Signer {
	seed := sha256.Sum256([]byte(label))
	// An ed25519 key is always accepted.
	signer, _ := gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	return signer
}

func hostKey() gossh.Signer        { return keyFrom("host") }
func playerKey(i int) gossh.Signer { return keyFrom(fmt.Sprint("player ", i)) }

func inParallel(count, atOnce int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

func dial(address string, player int) (*gossh.Client, error) {
	return dialWith(&net.Dialer{}, algorithms(), address, player)
}

// dialFrom connects from another loopback address than the usual one.
func dialFrom(source net.IP, address string, player int) (*gossh.Client, error) {
	return dialWith(&net.Dialer{LocalAddr: &net.TCPAddr{IP: source}}, algorithms(), address, player)
}

// algorithms are the same with every server.
func algorithms() gossh.Config {
	return gossh.Config{KeyExchanges: []string{gossh.KeyExchangeCurve25519}, Ciphers: []string{gossh.CipherAES128GCM}}
}

func dialWith(dialer *net.Dialer, config gossh.Config, address string, player int) (*gossh.Client, error) {
	dialer.Timeout = patience
	conn, err := dialer.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	peer, channels, requests, err := gossh.NewClientConn(conn, address, &gossh.ClientConfig{
		Config: config,
		User:   "bench", Auth: []gossh.AuthMethod{gossh.PublicKeys(playerKey(player))},
		HostKeyCallback: gossh.FixedHostKey(hostKey().PublicKey()),
	})
	if err != nil {
		return nil, err
	}
	return gossh.NewClient(peer, channels, requests), nil
}

type window struct{ columns, rows uint32 }

// terminal is one SSH session with a terminal. It does not draw: thousands of
// emulators would take the processor from the server that is being measured.
type terminal struct {
	conn    io.Closer
	channel io.ReadWriter
	// pinger is nil for Go's own client.
	pinger *pinger
	// painted gets the time at which output arrives, if it has room.
	painted      chan time.Time
	reads, bytes atomic.Int64
	// asked says that the screen waits for a yes.
	asked atomic.Bool
	// mayStop says that the turn can be ended.
	mayStop atomic.Bool
}

// openTerminal returns once the first frame has come.
func openTerminal(address string, player int, size window, command string) (*terminal, error) {
	client, err := dial(address, player)
	if err != nil {
		return nil, err
	}
	return terminalOn(client, size, command)
}

func terminalOn(client *gossh.Client, size window, command string) (*terminal, error) {
	t := &terminal{conn: client, painted: make(chan time.Time, 1)}
	if err := t.start(client, size, command); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *terminal) start(client *gossh.Client, size window, command string) error {
	channel, requests, err := client.OpenChannel("session", nil)
	if err != nil {
		return err
	}
	go gossh.DiscardRequests(requests)
	t.channel = channel
	for _, request := range startRequests(size, command) {
		if _, err := channel.SendRequest(request.Type, false, request.Payload); err != nil {
			return err
		}
	}
	return t.awaitFirstFrame()
}

func (t *terminal) awaitFirstFrame() error {
	first := make(chan error, 1)
	go t.read(first)
	select {
	case err := <-first:
		return err
	case <-time.After(4 * patience):
		return errors.New("no first frame")
	}
}

func (t *terminal) read(first chan<- error) {
	// The largest SSH packet fits, so that a frame's marks are seen before it is timed.
	buffer := make([]byte, 32<<10)
	var opening []byte
	for !bytes.Contains(opening, []byte(firstFrameMark)) {
		n, err := t.channel.Read(buffer)
		opening = append(opening, buffer[:n]...)
		if err != nil {
			first <- fmt.Errorf("%w after %q", err, opening)
			return
		}
	}
	first <- nil
	for {
		n, err := t.channel.Read(buffer)
		if err != nil {
			return
		}
		now := time.Now()
		t.reads.Add(1)
		t.bytes.Add(int64(n))
		if bytes.Contains(buffer[:n], []byte(gameOverMark)) || bytes.Contains(buffer[:n], []byte(zeroMark)) {
			t.asked.Store(true)
		}
		if bytes.Contains(buffer[:n], []byte(holdMark)) {
			t.mayStop.Store(true)
		}
		select {
		case t.painted <- now:
		default:
		}
	}
}

// press times a key to the next output. A screen changes only once its move is
// committed, and without animation only once, so that output is the key's result.
func (t *terminal) press(key string) (took time.Duration, answered bool) {
	select {
	case <-t.painted:
	default:
	}
	sent := time.Now()
	if _, err := io.WriteString(t.channel, key); err != nil {
		return 0, false
	}
	select {
	case at := <-t.painted:
		return at.Sub(sent), true
	case <-time.After(patience):
		return 0, false
	}
}

// close drops the connection, as a player who shuts the lid would.
func (t *terminal) close() { _ = t.conn.Close() }

// openTerminals connects players 0 to count-1. The caller must close them all.
func openTerminals(address string, count int, size window, command func(player int) string) ([]*terminal, error) {
	return openEach(count, func(i int) (*terminal, error) { return openTerminal(address, i, size, command(i)) })
}

func openEach(count int, open func(player int) (*terminal, error)) (terminals []*terminal, err error) {
	var mu sync.Mutex
	err = inParallel(count, 16, func(i int) error {
		t, err := open(i)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		terminals = append(terminals, t)
		return nil
	})
	return terminals, err
}

func closeAll(terminals []*terminal) {
	for _, t := range terminals {
		t.close()
	}
}
