package node

import (
	"net"
	"testing"
)

func TestTheSSHLine(t *testing.T) {
	for _, c := range []struct{ public, ip, want string }{
		{"", "::", "localhost -p 2222"},
		{"", "0.0.0.0", "localhost -p 2222"},
		{"", "::1", "::1 -p 2222"},
		{"example.org:22", "::", "example.org"},
		{"example.org:23", "::", "example.org -p 23"},
	} {
		if got := SSHTarget(c.public, &net.TCPAddr{IP: net.ParseIP(c.ip), Port: 2222}); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
