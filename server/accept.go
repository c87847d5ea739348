package server

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"
)

const (
	version = "arcade"
	// A script's next connection can arrive before its last is seen to close.
	secondChance = 100 * time.Millisecond
	// turnAwayTime is how long a refused client has to read the reason.
	turnAwayTime = time.Second
)

// serve sees one TCP connection through, from the door to its end.
func (s *Server) serve(raw net.Conn) {
	c := newConnection(s, raw)
	defer c.work.Wait()
	defer c.close()
	defer c.contain()
	stop := context.AfterFunc(s.ctx, func() { c.dismiss(errShutdown, shutdownGrace) })
	defer stop()

	if slices.ContainsFunc(s.proxies, func(p netip.Prefix) bool { return p.Contains(c.address) }) {
		if err := s.readProxyHeader(c); err != nil {
			if !errors.Is(err, io.EOF) {
				c.report(errProxy, "error", clip(err.Error()))
			}
			return
		}
	}
	err := s.admit(c)
	if err != nil {
		err = s.turnAway(c, err)
	}
	if err != nil {
		return
	}
	defer s.door.leave(c)
	if c.budget.AwaitTurn(c.open) != nil {
		return
	}
	c.budget.Charge(connectionPrice)
	c.expect(errSilent, s.limits.Greeting)
	s.ssh.HandleConn(c.link)
}

// handshakeFailed logs what a host may need to explain, such as a client with
// no algorithm in common. Health checks and clients that just leave are not logged.
func handshakeFailed(conn net.Conn, err error) {
	var network *net.OpError
	if errors.Is(err, io.EOF) || errors.Is(err, net.ErrClosed) || errors.As(err, &network) {
		return
	}
	conn.RemoteAddr().(linkAddr).conn.report(errHandshake, "error", clip(err.Error()))
}

// readProxyHeader learns the client's address from a trusted load balancer.
func (s *Server) readProxyHeader(c *connection) error {
	select {
	case s.awaitingHeader <- struct{}{}:
		defer func() { <-s.awaitingHeader }()
	default:
		return errors.New("too many connections have yet to send theirs")
	}
	raw := c.link.Conn
	if err := raw.SetReadDeadline(time.Now().Add(s.limits.Greeting)); err != nil {
		return err
	}
	in := bufio.NewReaderSize(raw, 256)
	if _, err := in.Peek(1); err != nil {
		return err
	}
	header, err := proxyproto.Read(in)
	if err != nil {
		return err
	}
	// A health check's header names no client.
	if source, _, ok := header.TCPAddrs(); ok && header.Command.IsProxy() {
		c.address = source.AddrPort().Addr().Unmap()
	}
	if c.link.early, err = in.Peek(in.Buffered()); err != nil {
		return err
	}
	return raw.SetReadDeadline(time.Time{})
}

func (s *Server) admit(c *connection) error {
	displaced, err := s.door.enter(c)
	if displaced != nil {
		displaced.hangUp(errSilent)
	}
	return err
}

// turnAway tells a client why it is refused, for the cost of no cryptography:
// SSH allows a disconnect message before the key exchange, and clients show it.
// It returns nil if a place came free after all.
func (s *Server) turnAway(c *connection, err error) error {
	patient := false
	select {
	case s.turningAway <- struct{}{}:
		defer func() { <-s.turningAway }()
		patient = true
	default:
	}
	if patient && errors.Is(err, errCrowded) {
		time.Sleep(secondChance)
		if err = s.admit(c); err == nil {
			return nil
		}
	}
	why, _ := asRefusal(err)
	c.report(why)
	raw := c.link.Conn
	_ = raw.SetDeadline(time.Now().Add(turnAwayTime))
	_, _ = raw.Write(disconnectMessage(why.message))
	if patient {
		// Closing with its greeting unread would reset the connection under the client.
		_, _ = io.CopyN(io.Discard, raw, 16<<10)
	}
	return err
}

// disconnectMessage is our greeting and an unencrypted SSH_MSG_DISCONNECT (RFC 4253, 6 and 11.1).
func disconnectMessage(text string) []byte {
	const byApplication, block, minPadding = 11, 8, 4
	payload := gossh.Marshal(struct {
		Reason   uint32 `sshtype:"1"`
		Text     string
		Language string
	}{Reason: byApplication, Text: text})
	padding := minPadding + (block-(4+1+len(payload)+minPadding)%block)%block
	out := []byte("SSH-2.0-" + version + "\r\n")
	out = binary.BigEndian.AppendUint32(out, uint32(1+len(payload)+padding))
	out = append(append(out, byte(padding)), payload...)
	return append(out, make([]byte, padding)...)
}
