package arcadetest

import (
	"io"
	"net"
	"sync"
)

// memoryListener is a listener with no socket behind it.
type memoryListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func newMemoryListener() *memoryListener {
	return &memoryListener{conns: make(chan net.Conn), closed: make(chan struct{})}
}

func (l *memoryListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *memoryListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (*memoryListener) Addr() net.Addr { return loopback(2222) }

// dial joins two pipes by a relay, because both ends of SSH write before they read and a pipe holds nothing.
func (l *memoryListener) dial() net.Conn {
	client, nearClient := net.Pipe()
	server, nearServer := net.Pipe()
	go relay(nearClient, nearServer)
	go relay(nearServer, nearClient)
	l.conns <- loopbackConn{server}
	return client
}

func relay(to, from net.Conn) {
	// Either end may hang up at any time.
	_, _ = io.Copy(to, from)
	_ = to.Close()
}

// loopbackConn gives a pipe the address that the server's limits and bans go by.
type loopbackConn struct{ net.Conn }

func (loopbackConn) RemoteAddr() net.Addr { return loopback(50000) }

func loopback(port int) net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port} }
