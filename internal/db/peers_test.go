package db

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/testkit"
)

// node is a database that notes what its peers deliver.
type node struct {
	DB
	peers *Peers
	id    string
	mu    sync.Mutex
	heard []pubsub.Topic
}

func startNode(t *testing.T, opts Options) *node {
	n := &node{DB: open(t, opts)}
	n.peers = n.Peers()
	n.id = n.peers.Node()
	hear := func(topic pubsub.Topic) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.heard = append(n.heard, topic)
	}
	n.peers.Start(hear, func() { hear(resyncTopic) })
	return n
}

func (n *node) forget() (heard []pubsub.Topic) {
	n.mu.Lock()
	defer n.mu.Unlock()
	heard, n.heard = n.heard, nil
	return heard
}

// hears waits for a topic, and returns all that came since the last wait.
func (n *node) hears(t *testing.T, topic pubsub.Topic) (heard []pubsub.Topic) {
	t.Helper()
	testkit.Eventually(t, "the other node", func() bool {
		heard = append(heard, n.forget()...)
		return slices.Contains(heard, topic)
	})
	return heard
}

func (n *node) follow(t *testing.T, topic pubsub.Topic) {
	t.Helper()
	n.peers.Follow(topic)
	n.hears(t, topic)
}

func (n *node) sees(visits int) bool {
	found, err := Value[int](n, `SELECT COUNT(*) FROM presence WHERE node <> $1`, n.id)
	return err == nil && found == visits
}

func testNotices(t *testing.T, opts Options) {
	a, b := startNode(t, opts), startNode(t, opts)
	// A second listener on a's channel shows what PostgreSQL really sends it.
	tap := testkit.Must(connect(t.Context(), testkit.Must(parseURL(opts.URL)).ConnConfig, timeouts{}))
	defer hangUp(tap)
	testkit.Must(tap.Exec(t.Context(), `LISTEN `+a.id))
	b.follow(t, "solo")
	a.follow(t, "left")
	a.peers.Unfollow("left")
	a.follow(t, "own")
	a.peers.Publish("own")
	a.follow(t, "shared")
	for _, topic := range []pubsub.Topic{"solo", "left", "shared"} {
		b.peers.Publish(topic)
	}
	testkit.Equal(t, a.hears(t, "shared"), []pubsub.Topic{"shared"})
	testkit.Equal(t, testkit.Must(tap.WaitForNotification(t.Context())).Payload, "shared")
}

func testPresence(t *testing.T, opts Options) {
	a, b := startNode(t, opts), startNode(t, opts)
	a.follow(t, "lobby")
	seated := Visit{ID: "1", Match: "m", Person: "p", Since: time.UnixMilli(1).UTC(), Details: `Änn "x"`}
	for _, visit := range []Visit{{ID: "1"}, seated, {ID: "2"}, {ID: "gone", Match: "m"}} {
		b.peers.Arrive(visit)
	}
	b.peers.Depart("gone")
	b.peers.Publish("lobby")
	a.hears(t, "lobby")
	fields := func(v *Visit) []any { return []any{&v.ID, &v.Match, &v.Person, (*Time)(&v.Since), &v.Details} }
	visits, err := All(a, fields, `SELECT visit, match_id, person, since, details FROM presence WHERE node = $1 ORDER BY visit`, b.id)
	testkit.Equal(t, testkit.Must(visits, err), []Visit{seated, {ID: "2"}})

	testkit.Check(t, b.Close())
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(0), true)
}

func testLostListener(t *testing.T, opts Options) {
	a, b := startNode(t, opts), startNode(t, opts)
	a.follow(t, "topic")
	// Only a listener holds the serving lock.
	testkit.Equal(t, testkit.Must(b.Exec(`SELECT pg_terminate_backend(pid) `+heldLocks+isAdvisory+servingLock)), 2)
	a.hears(t, resyncTopic)
	testkit.Eventually(t, "the other node", func() bool { return a.Ping(t.Context()) == nil && b.Ping(t.Context()) == nil })
	b.peers.Publish("topic")
	a.hears(t, "topic")
}

func testDeadNode(t *testing.T, opts Options) {
	t.Parallel()
	a, b := startNode(t, opts), startNode(t, opts)
	b.peers.Arrive(Visit{ID: "v"})
	testkit.Eventually(t, "the other node", func() bool { return a.sees(1) })
	b.peers.cancel()
	b.peers.running.Wait()
	testkit.Must(a.Exec(`UPDATE nodes SET seen = seen - $1::interval WHERE id = $2`, nodeExpiry, b.id))
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(0), true)
}

func testTakenForDead(t *testing.T, opts Options) {
	t.Parallel()
	a, b := startNode(t, opts), startNode(t, opts)
	b.peers.Arrive(Visit{ID: "v"})
	b.follow(t, "topic")
	testkit.Must(a.Exec(`DELETE FROM nodes WHERE id = $1`, b.id))
	b.hears(t, resyncTopic)
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(1), true)
	a.peers.Publish("topic")
	b.hears(t, "topic")
}

func testOverflow(t *testing.T, opts Options) {
	a, b := startNode(t, opts), startNode(t, opts)
	p := b.peers
	p.note(func() {
		p.visits["v"] = Visit{ID: "v"}
		for i := range maxBacklog + 1 {
			p.backlog.published[pubsub.Topic(fmt.Sprint(i))] = struct{}{}
		}
	})
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(1), true)
}
