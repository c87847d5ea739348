package db

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"arcade.example/arcade/internal/hall/presence"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/testkit"
)

// node is a store that notes what its peers deliver.
type node struct {
	*Store
	id    string
	mu    sync.Mutex
	heard []pubsub.Topic
}

func startNode(t *testing.T, opts Options) *node {
	n := &node{Store: open(t, opts)}
	n.id = n.peers.(cluster).node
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
	count, err := n.peers.CountElsewhere()
	return err == nil && count.Visits == visits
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
	a.peers.Arrive(presence.Presence{Visit: "mine", Match: "m", Since: at(9)})
	seated := presence.Presence{Visit: "1", Player: "p", Name: `Änn "x"`, Fingerprint: "f", Address: "192.0.2.1", Match: "m", Since: at(1)}
	newest := presence.Presence{Visit: "2", Since: at(2)}
	for _, presence := range []presence.Presence{{Visit: "1"}, seated, newest, {Visit: "gone", Match: "m"}} {
		b.peers.Arrive(presence)
	}
	b.peers.Depart("gone")
	b.peers.Publish("lobby")
	a.hears(t, "lobby")
	testkit.Equal(t, testkit.Must(a.peers.Elsewhere(1)), []presence.Presence{newest})
	testkit.Equal(t, testkit.Must(a.peers.CountElsewhere()), presence.Headcount{People: 2, Visits: 2})
	testkit.Equal(t, testkit.Must(a.peers.At("m")), []presence.Presence{seated})

	a.peers.Arrive(presence.Presence{Visit: "also here", Player: "p"})
	testkit.Eventually(t, "the other node", func() bool { return testkit.Must(a.peers.CountElsewhere()) == presence.Headcount{People: 1, Visits: 2} })

	testkit.Check(t, b.Close())
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(0), true)
}

func testLostListener(t *testing.T, opts Options) {
	a, b := startNode(t, opts), startNode(t, opts)
	a.follow(t, "topic")
	// Only a listener holds the serving lock.
	testkit.Equal(t, testkit.Must(b.db.exec(`SELECT pg_terminate_backend(pid) `+heldLocks+isAdvisory+servingLock)), 2)
	a.hears(t, resyncTopic)
	testkit.Eventually(t, "the other node", func() bool { return a.Ping(t.Context()) == nil && b.Ping(t.Context()) == nil })
	b.peers.Publish("topic")
	a.hears(t, "topic")
}

func testDeadNode(t *testing.T, opts Options) {
	t.Parallel()
	a, b := startNode(t, opts), startNode(t, opts)
	b.peers.Arrive(presence.Presence{Visit: "v"})
	testkit.Eventually(t, "the other node", func() bool { return a.sees(1) })
	b.peers.(cluster).cancel()
	b.peers.(cluster).running.Wait()
	testkit.Must(a.db.exec(`UPDATE nodes SET seen = seen - $1::interval WHERE id = $2`, nodeExpiry, b.id))
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(0), true)
}

func testTakenForDead(t *testing.T, opts Options) {
	t.Parallel()
	a, b := startNode(t, opts), startNode(t, opts)
	b.peers.Arrive(presence.Presence{Visit: "v"})
	b.follow(t, "topic")
	testkit.Must(a.db.exec(`DELETE FROM nodes WHERE id = $1`, b.id))
	b.hears(t, resyncTopic)
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(1), true)
	a.peers.Publish("topic")
	b.hears(t, "topic")
}

func testOverflow(t *testing.T, opts Options) {
	a, b := startNode(t, opts), startNode(t, opts)
	p := b.peers.(cluster).peers
	p.note(func() {
		p.visits["v"] = presence.Presence{Visit: "v"}
		for i := range maxBacklog + 1 {
			p.backlog.published[pubsub.Topic(fmt.Sprint(i))] = struct{}{}
		}
	})
	a.hears(t, resyncTopic)
	testkit.Equal(t, a.sees(1), true)
}
