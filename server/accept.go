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

// version is the software's name in the SSH greeting.
const version = "arcade"

// serve handles one TCP connection, from admission to its end.
func (s *Server) serve(raw net.Conn) {
	c := newConnection(s, raw)
	defer c.work.Wait()
	defer c.close()
	defer c.recoverPanic()
	stop := context.AfterFunc(s.ctx, func() { c.closeWithin(errShutdown, shutdownGrace) })
	defer stop()

	if slices.ContainsFunc(s.proxies, func(p netip.Prefix) bool { return p.Contains(c.address) }) {
		if err := s.readProxyHeader(c); err != nil {
			if !errors.Is(err, io.EOF) {
				c.report(errProxy, "error", clip(err.Error()))
			}
			return
		}
	}
	if !s.admit(c) {
		return
	}
	defer s.connLimiter.release(c)
	if c.budget.AwaitTurn(c.open) != nil {
		return
	}
	c.budget.Charge(connectionPrice)
	c.requireWithin(errSilent, s.limits.Greeting)
	s.ssh.HandleConn(c.tcp)
}

// handshakeFailed logs what a host may need to explain, such as a client with
// no algorithm in common. Health checks and clients that just leave are not logged.
func handshakeFailed(conn net.Conn, err error) {
	var network *net.OpError
	if errors.Is(err, io.EOF) || errors.Is(err, net.ErrClosed) || errors.As(err, &network) {
		return
	}
	conn.RemoteAddr().(connAddr).conn.report(errHandshake, "error", clip(err.Error()))
}

func (s *Server) takeSlot(c *connection) error {
	displaced, err := s.connLimiter.acquire(c)
	if displaced != nil {
		displaced.hangUp(errSilent)
	}
	return err
}

// readProxyHeader learns the client's address from a trusted load balancer.
func (s *Server) readProxyHeader(c *connection) error {
	select {
	case s.awaitingHeader <- struct{}{}:
		defer func() { <-s.awaitingHeader }()
	default:
		return errors.New("too many connections have yet to send theirs")
	}
	raw := c.tcp.Conn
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
	c.tcp.early, err = in.Peek(in.Buffered())
	if err != nil {
		return err
	}
	return raw.SetReadDeadline(time.Time{})
}

const (
	// A script's next connection can arrive before its last is seen to close.
	admitRetryDelay = 100 * time.Millisecond
	// rejectTime is how long a refused client has to read the reason.
	rejectTime = time.Second
)

// admit finds a slot for a connection, or else tells the client why it is refused. That costs no
// cryptography: SSH allows a disconnect message before the key exchange, and clients show it.
func (s *Server) admit(c *connection) bool {
	err := s.takeSlot(c)
	if err == nil {
		return true
	}
	mayWait := false
	select {
	case s.rejecting <- struct{}{}:
		defer func() { <-s.rejecting }()
		mayWait = true
	default:
	}
	if mayWait && errors.Is(err, errPerAddress) {
		time.Sleep(admitRetryDelay)
		err = s.takeSlot(c)
		if err == nil {
			return true
		}
	}
	why, _ := asRefusal(err)
	c.report(why)
	raw := c.tcp.Conn
	_ = raw.SetDeadline(time.Now().Add(rejectTime))
	_, _ = raw.Write(disconnectMessage(why.message))
	if mayWait {
		// Closing with its greeting unread would reset the connection under the client.
		_, _ = io.CopyN(io.Discard, raw, 16<<10)
	}
	return false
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
	out = append(out, byte(padding))
	out = append(out, payload...)
	return append(out, make([]byte, padding)...)
}
