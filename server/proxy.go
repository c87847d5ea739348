package server

import (
	"bufio"
	"errors"
	"time"

	"github.com/pires/go-proxyproto"
)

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
	if c.tcp.early, err = in.Peek(in.Buffered()); err != nil {
		return err
	}
	return raw.SetReadDeadline(time.Time{})
}
