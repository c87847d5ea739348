package db

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/moderation"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

func TestPostgres(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	suite(t, func(t *testing.T) *Store { return open(t, Options{URL: server.NewDatabase(t)}) })
	for name, test := range map[string]func(*testing.T, Options){
		"nodes start together":  testStartTogether,
		"a newer release":       refusesNewerRelease,
		"a lost answer":         testLostAnswer,
		"a frozen node":         testFrozenNode,
		"a wrong password":      testWrongPassword,
		"notices":               testNotices,
		"presence":              testPresence,
		"a lost listener":       testLostListener,
		"a dead node":           testDeadNode,
		"a node taken for dead": testTakenForDead,
		"too long a backlog":    testOverflow,
		"there and back":        testRoundTrip,
		"a backup during play":  testBackupDuringPlay,
		"restoring over data":   testRestoreOverData,
		"a locked table":        testLockedTableIsBusy,
		"too many connections":  testTooManyConnectionsIsBusy,
		"a silent database":     testSilenceIsAnOutage,
		"a role's timeouts":     testRoleTimeouts,
		"a blocked restore":     testRestoreNamesWhoIsInItsWay,
		"a busy listener":       testBusyListenerIsNotTakenForFrozen,
		"libpq's parameters":    testLibpqParameters,
	} {
		t.Run(name, func(t *testing.T) { test(t, Options{URL: server.NewDatabase(t)}) })
	}
}

func testStartTogether(t *testing.T, opts Options) {
	stores, errs := make([]*Store, 4), make([]error, 4)
	var starting sync.WaitGroup
	for i := range stores {
		starting.Go(func() { stores[i], errs[i] = Open(t.Context(), games.Catalog(), opts) })
	}
	starting.Wait()
	testkit.Check(t, errs...)
	countTogether(t, stores...)
	for _, s := range stores {
		testkit.Check(t, s.Close())
	}
}

func testFrozenNode(t *testing.T, opts Options) {
	t.Parallel()
	frozen, other := open(t, opts), open(t, opts)
	err := frozen.Update(func(tx hall.Tx) error {
		testkit.Check(t, tx.PutPlayer(player("frozen")))
		// This waits for the lock that the frozen transaction holds.
		addPlayers(t, other, "other")
		return nil
	})
	testkit.Equal(t, err != nil, true)
	testkit.Equal(t, testkit.Must(frozen.FindPlayers("", 9)), []account.Player{player("other")})
}

// cutter relays to PostgreSQL. Once armed, it hangs up in place of passing on
// the next answer that holds its trigger. While silent, it drops every answer.
type cutter struct {
	trigger atomic.Pointer[string]
	silent  atomic.Bool
}

func (c *cutter) relay(client net.Conn, address string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	buffer := make([]byte, 1<<16)
	for {
		n, err := server.Read(buffer)
		if trigger := c.trigger.Load(); err != nil || trigger != nil && bytes.Contains(buffer[:n], []byte(*trigger)) {
			return
		}
		if c.silent.Load() {
			continue
		}
		if _, err := client.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// startCutter returns the URL that leads through it.
func startCutter(t *testing.T, opts Options) (*cutter, string) {
	address, listener := testkit.Must(url.Parse(opts.URL)), testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { testkit.Check(t, listener.Close()) })
	var cut cutter
	go func(database string) {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go cut.relay(client, database)
		}
	}(address.Host)
	address.Host = listener.Addr().String()
	return &cut, address.String()
}

func testLostAnswer(t *testing.T, opts Options) {
	cut, address := startCutter(t, opts)
	s, m := open(t, Options{URL: address}), newMatch("m", "pig", match.Solo, "", "")
	addMatches(t, s, m)

	cut.trigger.Store(new("UPDATE 1"))
	testkit.ErrorIs(t, s.SaveMatch(m, moved(m)), fault.ErrUncertain)
	// Lost before its commit, an Update has surely not happened.
	err := s.Update(func(tx hall.Tx) error { return tx.SaveMatch(moved(m), moved(moved(m))) })
	testkit.Equal(t, err != nil && !errors.Is(err, fault.ErrUncertain), true)
	cut.trigger.Store(nil)
	testkit.ErrorIs(t, s.SaveMatch(m, moved(m)), fault.ErrConflict)
	wantStored(t, s, moved(m))

	cut.trigger.Store(new("COMMIT"))
	testkit.ErrorIs(t, s.Update(func(tx hall.Tx) error { return tx.AddAudit(moderation.AuditEntry{}) }), fault.ErrUncertain)
	cut.trigger.Store(nil)
	testkit.Equal(t, len(testkit.Must(s.Audit(0, 9))), 1)
}

// wantSecretKept tries every way in with a URL whose password holds "sesame".
func wantSecretKept(t *testing.T, address, cause string) {
	t.Helper()
	opts := Options{URL: address}
	for _, err := range []error{
		testkit.ErrorOf(Open(t.Context(), games.Catalog(), opts)), Backup(t.Context(), opts, io.Discard, "", nil), restore(t, opts, firstRelease, true),
	} {
		testkit.ErrorContains(t, err, cause)
		if strings.Contains(err.Error(), "sesame") {
			t.Fatalf("%s gave its password away: %v", address, err)
		}
	}
}

func testWrongPassword(t *testing.T, opts Options) {
	address := testkit.Must(url.Parse(opts.URL))
	address.User = url.UserPassword("arcade", "sesame@/sesame")
	wantSecretKept(t, address.String(), "password authentication failed")
}

func TestMalformedURLsKeepThePassword(t *testing.T) {
	for _, address := range []string{
		"postgres://u:sesame@127.0.0.1:port/db", "postgres://u:open@sesame@127.0.0.1/db", "postgres://u:1/sesame@127.0.0.1/db",
		"postgres://u:1?sesame@127.0.0.1/db", "postgres://u:sesame%zz@127.0.0.1/db", "postgres://u:sesame/db",
		"postgres://u:sesame@127.0.0.1/db?sslmode=sesame", "postgres://127.0.0.1:port/db?password=sesame",
		"postgres:/u:sesame@127.0.0.1/db", "mysql://u:sesame@127.0.0.1/db", "host=127.0.0.1 password='sesame",
	} {
		// Parsing alone is tried first, so that a URL let through by mistake is never dialled.
		testkit.ErrorIs(t, testkit.ErrorOf(parseURL(address)), errBadURL)
		wantSecretKept(t, address, "not valid")
	}
}

func TestNodesOutliveTheDatabase(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	a, b := startNode(t, Options{URL: server.URL}), startNode(t, Options{URL: server.URL})
	a.follow(t, "topic")
	b.peers.Arrive(presence.Presence{Visit: "v"})
	m := newMatch("m", "pig", match.Solo, "", "")
	addMatches(t, a.Store, m)
	for _, stop := range []func(){server.Kill, server.Stop} {
		testkit.Check(t, a.SaveMatch(m, moved(m)))
		m = moved(m)
		stop()
		wantOutage(t, a.Ping(t.Context()))
		wantOutage(t, b.SaveMatch(m, moved(m)))
		a.forget()
		server.Restart()
		a.hears(t, resyncTopic)
		testkit.Eventually(t, "the other node", func() bool { return a.Ping(t.Context()) == nil && b.Ping(t.Context()) == nil && a.sees(1) })
		wantStored(t, b.Store, m)
		b.peers.Publish("topic")
		a.hears(t, "topic")
	}
}
