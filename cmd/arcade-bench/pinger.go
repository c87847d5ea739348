//go:build linux

package main

import (
	"bufio"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// OpenSSH 9.5 and later pings every pingEvery, until pingsLast and up to twice that again after a key.
const (
	pingEvery = 20 * time.Millisecond
	pingsLast = 1024 * time.Millisecond
)

// pinger is a terminal's connection that follows each key with pings.
type pinger struct {
	transport
	channel uint32
	unread  []byte
	// until is when the pings stop, in nanoseconds since 1970.
	until atomic.Int64
}

func dialPinger(address string, player int, size window, command string) (*terminal, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	p := &pinger{transport: transport{conn: conn, in: bufio.NewReader(conn)}}
	t := &terminal{conn: conn, channel: p, pinger: p, painted: make(chan time.Time, 1)}
	if err := p.open(player, size, command); err != nil {
		t.close()
		return nil, err
	}
	if err := t.awaitFirstFrame(); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (p *pinger) open(player int, size window, command string) error {
	if err := p.handshake(); err != nil {
		return err
	}
	if err := p.signIn(playerKey(player)); err != nil {
		return err
	}
	opened, err := p.exchange(message(msgChannelOpen, struct {
		Kind                       string
		Channel, Window, MaxPacket uint32
	}{"session", 0, math.MaxInt32, 1 << 15}), msgChannelOpened)
	if err != nil {
		return err
	}
	p.channel = binary.BigEndian.Uint32(opened[4:])
	for _, request := range startRequests(size, command) {
		header := message(msgChannelRequest, struct {
			Channel uint32
			Kind    string
			Reply   bool
		}{p.channel, request.Type, false})
		if err := p.write(append(header, request.Payload...)); err != nil {
			return err
		}
	}
	return nil
}

func (p *pinger) Read(buffer []byte) (int, error) {
	for len(p.unread) == 0 {
		payload, err := p.read()
		switch {
		case err != nil:
			return 0, err
		case payload[0] == msgChannelData:
			p.unread = payload[1+4+4:]
		case payload[0] == msgGlobalRequest:
			err = p.write([]byte{msgRequestFailure})
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

func (p *pinger) Write(key []byte) (int, error) {
	p.until.Store(time.Now().Add(pingsLast + rand.N(2*pingsLast)).UnixNano())
	return len(key), p.write(message(msgChannelData, struct {
		Channel uint32
		Data    []byte
	}{p.channel, key}))
}

// startPings sends the pings of some terminals until stop is called, which counts them. One goroutine
// serves them all, a share each millisecond: one each would take a core from the server.
func startPings(terminals []*terminal) (stop func() int) {
	const shares = int(pingEvery / time.Millisecond)
	payload := message(msgPing, struct{ Text string }{"PING!"})
	var stopped atomic.Bool
	sent := make(chan int)
	go func() {
		count := 0
		next := time.Now()
		for share := 0; !stopped.Load(); share = (share + 1) % shares {
			time.Sleep(time.Until(next))
			next = next.Add(time.Millisecond)
			now := time.Now().UnixNano()
			for i := share; i < len(terminals); i += shares {
				// A connection that has failed shows as lost keys.
				if p := terminals[i].pinger; p != nil && now < p.until.Load() && p.write(payload) == nil {
					count++
				}
			}
		}
		sent <- count
	}()
	return func() int {
		stopped.Store(true)
		return <-sent
	}
}

// startRequests opens a terminal, and runs a command or a shell in it.
func startRequests(size window, command string) []gossh.Request {
	pty := gossh.Request{Type: "pty-req", Payload: gossh.Marshal(struct {
		Term                         string
		Columns, Rows, Width, Height uint32
		Modes                        string
	}{Term: "xterm-256color", Columns: size.columns, Rows: size.rows, Modes: "\x00"})}
	if command == "" {
		return []gossh.Request{pty, {Type: "shell"}}
	}
	return []gossh.Request{pty, {Type: "exec", Payload: gossh.Marshal(struct{ Command string }{command})}}
}
