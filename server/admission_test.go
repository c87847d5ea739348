package server_test

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pires/go-proxyproto"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/server"
)

func TestAClassGetsInPastSilentConnections(t *testing.T) {
	a := ordinary(t)
	for range 50 {
		tcp(t, a)
	}
	clients := make([]*arcadetest.Client, 40)
	var together sync.WaitGroup
	for i := range clients {
		together.Go(func() {
			var err error
			if clients[i], err = arcadetest.TryDial(t, a.Addr, arcadetest.Key(fmt.Sprint("pupil", i))); err != nil {
				t.Error(err)
			}
		})
	}
	together.Wait()
	if t.Failed() {
		return
	}
	for _, client := range clients {
		menu(client)
	}
	if got := a.Server.Sessions(); got != 40 {
		t.Errorf("%d sessions, want 40", got)
	}
}

func TestSilentConnectionsAreClosed(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.Greeting, l.Handshake = soon, soon })
	silent, stalled := tcp(t, a), tcp(t, a)
	_, err := io.WriteString(stalled, "SSH-2.0-stalls\r\n\x00\x00\x01\x04\x04\x14")
	testkit.Check(t, err)
	for _, conn := range []net.Conn{silent, stalled} {
		testkit.Check(t, conn.SetDeadline(time.Now().Add(arcadetest.Patience)))
		_, err := io.ReadAll(conn)
		testkit.Check(t, err)
	}
	refusedFor(t, a, "silent")
	refusedFor(t, a, "handshake")
}

func TestASilentConnectionGivesUpItsPlace(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.MaxPerAddress, l.Greeting = 1, time.Hour })
	tcp(t, a)
	testkit.Eventually(t, "the silent connection is in", func() bool { return a.Server.Connections() == 1 })
	testkit.Eventually(t, "a player gets in", func() bool {
		_, err := arcadetest.TryDial(t, a.Addr)
		return err == nil
	})
}

func TestJunkGreetingsKeepNobodyOutAndTheLogShort(t *testing.T) {
	a := ordinary(t)
	junk := []string{"GET / HTTP/1.1\r\n\x1b[31m\r\n", "SSH-2.0-junk\r\nand more junk"}
	for i := range 400 {
		conn := tcp(t, a)
		_, err := io.WriteString(conn, junk[i%2])
		testkit.Check(t, err)
		_, _ = io.ReadAll(conn) // ends in a close or a reset
		testkit.Check(t, conn.Close())
	}
	menu(a.Player("ann"))
	if got, lines := a.Refusals("not_ssh"), strings.Count(a.Log(), "\n"); got != 400 || lines > 10 {
		t.Errorf("counted %d of 400, in %d lines of log", got, lines)
	}
}

func TestTooManyFromOneAddressAreToldWhy(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.MaxPerAddress = 2 })
	first := a.Guest()
	a.Guest()
	_, err := arcadetest.TryDial(t, a.Addr)
	testkit.ErrorContains(t, err, "Too many connections from your address")
	first.Drop()
	testkit.Eventually(t, "its place is free", func() bool { return a.Server.Connections() == 1 })
	a.Guest()
}

func TestZeroLiftsTheAddressLimit(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.MaxPerAddress = 0 })
	for range server.DefaultLimits().MaxPerAddress + 10 {
		a.Guest()
	}
}

func TestOneCommandAfterAnotherIsNeverRefused(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.MaxPerAddress, l.MaxSessions, l.MaxPerKey = 2, 1, 1 })
	for range 210 {
		bot := a.Player("bot")
		me(bot)
		bot.Drop()
	}
	shared := a.Player("bot")
	for range 30 {
		me(shared)
	}
}

func TestAFullArcadeSaysSoButLetsAnAdminIn(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.MaxSessions = 1 })
	screen := menu(a.Player("ann"))
	bob := a.Player("bob")
	wantEnd(t, bob.Run("me"), 1, "The arcade is full")
	me(a.Player("admin"))
	screen.Type(arcadetest.CtrlC)
	screen.Wait()
	me(bob)
}

func TestAKeysNewestSessionReplacesItsOldest(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.MaxPerKey = 2 })
	oldest := menu(a.Player("ann"))
	menu(a.Player("ann"))
	menu(a.Player("ann"))
	wantEnd(t, oldest.Wait(), 1, "too many sessions")
	for range 3 {
		menu(a.Guest()) // guests do not share a key
	}
	if got := a.Server.Sessions(); got != 5 {
		t.Errorf("%d sessions, want 5", got)
	}
}

// proxied connects as a load balancer would for a client at source. The
// address is only text in the header.
func proxied(t *testing.T, a *arcadetest.Arcade, version byte, source, key string) (*arcadetest.Client, error) {
	t.Helper()
	conn := tcp(t, a)
	from := net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(source), 4000))
	_, err := proxyproto.HeaderProxyFromAddrs(version, from, from).WriteTo(conn)
	testkit.Check(t, err)
	return arcadetest.Handshake(t, conn, arcadetest.Key(key))
}

func behindProxy(c *server.Config) {
	c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

func TestATrustedProxyNamesTheAddress(t *testing.T) {
	a := configured(t, func(c *server.Config) { behindProxy(c); c.Limits.MaxPerAddress = 1 })
	for i, c := range []struct {
		source string
		full   bool
	}{
		{"192.0.2.1", false}, {"192.0.2.2", false}, {"192.0.2.1", true},
		{"2001:db8:0:1::1", false}, {"2001:db8:0:2::1", false}, {"2001:db8:0:1::2", true},
	} {
		_, err := proxied(t, a, byte(1+i%2), c.source, "ann")
		if c.full {
			testkit.ErrorContains(t, err, "Too many connections")
		} else {
			testkit.Check(t, err)
		}
	}
	if _, err := arcadetest.TryDial(t, a.Addr); err == nil {
		t.Error("the proxy's own address got in with no header")
	}
}

func TestAHeaderFromAnyoneElseIsJunk(t *testing.T) {
	a := configured(t, func(c *server.Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")} })
	if _, err := proxied(t, a, 1, "192.0.2.1", "ann"); err == nil {
		t.Error("an untrusted header was accepted")
	}
	me(a.Player("ann"))
}

func TestBadLimitsAreNamed(t *testing.T) {
	limits := server.DefaultLimits()
	limits.MaxSessions = 0
	a := ordinary(t)
	_, err := server.New(server.Config{Hall: a.Hall, HostKeys: hostKeys(), Limits: limits})
	testkit.ErrorContains(t, err, "MaxSessions must be at least 1")
}
