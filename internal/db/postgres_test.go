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

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/pgtest"
)

func TestPostgres(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	suite(t, func(t *testing.T) DB { return open(t, Options{URL: server.NewDatabase(t)}) })
	for name, test := range map[string]func(*testing.T, Options){
		"nodes start together":   testStartTogether,
		"a newer release":        refusesNewerRelease,
		"a lost answer":          testLostAnswer,
		"a frozen node":          testFrozenNode,
		"a wrong password":       testWrongPassword,
		"the tables of a backup": testTables,
		"notices":                testNotices,
		"presence":               testPresence,
		"a lost listener":        testLostListener,
		"a dead node":            testDeadNode,
		"a node taken for dead":  testTakenForDead,
		"too long a backlog":     testOverflow,
		"there and back":         testRoundTrip,
		"a backup during play":   testBackupDuringPlay,
		"restoring over data":    testRestoreOverData,
		"a locked table":         testLockedTableIsBusy,
		"too many connections":   testTooManyConnectionsIsBusy,
		"a silent database":      testSilenceIsAnOutage,
		"a role's timeouts":      testRoleTimeouts,
		"a blocked restore":      testRestoreNamesWhoIsInItsWay,
		"a busy listener":        testBusyListenerIsNotTakenForFrozen,
		"libpq's parameters":     testLibpqParameters,
	} {
		t.Run(name, func(t *testing.T) { test(t, Options{URL: server.NewDatabase(t)}) })
	}
}

func testStartTogether(t *testing.T, opts Options) {
	nodes, errs := make([]DB, 4), make([]error, 4)
	var starting sync.WaitGroup
	for i := range nodes {
		starting.Go(func() { nodes[i], errs[i] = Open(t.Context(), opts) })
	}
	starting.Wait()
	testkit.Check(t, errs...)
	countTogether(t, nodes...)
	for _, s := range nodes {
		testkit.Check(t, s.Close())
	}
}

func testFrozenNode(t *testing.T, opts Options) {
	t.Parallel()
	frozen, other := open(t, opts), open(t, opts)
	err := frozen.Update(func(tx *Tx) error {
		testkit.Check(t, addPlayer(tx, "frozen"))
		// This waits for the lock that the frozen transaction holds.
		addPlayers(t, other, "other")
		return nil
	})
	testkit.Equal(t, err != nil, true)
	testkit.Equal(t, testkit.Must(Values[string](frozen, `SELECT id FROM players`)), []string{"other"})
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
	s := open(t, Options{URL: address})
	addMatch(t, s)

	cut.trigger.Store(new("UPDATE 1"))
	testkit.ErrorIs(t, move(s), fault.ErrUncertain)
	// Lost before its commit, an Update has surely not happened.
	err := moveInUpdate(s)
	testkit.Equal(t, err != nil && !errors.Is(err, fault.ErrUncertain), true)
	cut.trigger.Store(nil)
	wantMoves(t, s, 1)

	cut.trigger.Store(new("COMMIT"))
	testkit.ErrorIs(t, moveInUpdate(s), fault.ErrUncertain)
	cut.trigger.Store(nil)
	wantMoves(t, s, 2)
}

// wantSecretKept tries every way in with a URL whose password holds "sesame".
func wantSecretKept(t *testing.T, address, cause string) {
	t.Helper()
	opts := Options{URL: address}
	for _, err := range []error{
		testkit.ErrorOf(Open(t.Context(), opts)), Backup(t.Context(), opts, io.Discard, "", nil), restore(t, opts, firstRelease, true),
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
	b.peers.Arrive(Visit{ID: "v"})
	addMatch(t, a)
	for i, stop := range []func(){server.Kill, server.Stop} {
		testkit.Check(t, move(a))
		stop()
		wantOutage(t, a.Ping(t.Context()))
		wantOutage(t, move(b))
		a.forget()
		server.Restart()
		a.hears(t, resyncTopic)
		testkit.Eventually(t, "the other node", func() bool { return a.Ping(t.Context()) == nil && b.Ping(t.Context()) == nil && a.sees(1) })
		wantMoves(t, b, i+1)
		b.peers.Publish("topic")
		a.hears(t, "topic")
	}
}
