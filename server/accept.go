package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
)

// version is the software's name in the SSH greeting.
const version = "arcade"

// serve sees one TCP connection through, from admission to its end.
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
	err := s.admit(c)
	if err != nil {
		err = s.reject(c, err)
	}
	if err != nil {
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

func (s *Server) admit(c *connection) error {
	displaced, err := s.connLimiter.acquire(c)
	if displaced != nil {
		displaced.hangUp(errSilent)
	}
	return err
}
