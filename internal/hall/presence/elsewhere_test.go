package presence

import (
	"fmt"
	"slices"
	"testing"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/pubsub"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
	"arcade.example/arcade/internal/testkit/pgtest"
)

func TestVisitsOnAnotherNode(t *testing.T) {
	opts := db.Options{URL: pgtest.Start(t).URL}
	a := NewRegistry(pubsub.NewBus(pubsub.NoPeers{}), dbtest.Open(t, opts))
	b := NewRegistry(pubsub.NewBus(pubsub.NoPeers{}), dbtest.Open(t, opts))
	counts := func(want Headcount) {
		t.Helper()
		testkit.Eventually(t, fmt.Sprintf("%+v elsewhere", want), func() bool { return testkit.Must(a.CountElsewhere()) == want })
	}
	a.Put(Local{Presence: Presence{Visit: "mine", Match: "m", Since: dbtest.At(9)}})
	seated := Presence{Visit: "1", Player: "p", Name: `Änn "x"`, Fingerprint: "f", Address: "192.0.2.1", Match: "m", Since: dbtest.At(1)}
	newest := Presence{Visit: "2", Since: dbtest.At(2)}
	for _, visit := range []Presence{{Visit: "1"}, seated, {Visit: "gone", Match: "m"}} {
		b.Put(Local{Presence: visit})
	}
	b.Remove("gone")
	b.Put(Local{Presence: newest})
	testkit.Eventually(t, "the last visit", func() bool { return slices.Equal(testkit.Must(a.elsewhere(1)), []Presence{newest}) })
	counts(Headcount{People: 2, Visits: 2})
	testkit.Equal(t, testkit.Must(a.elsewhereAt("m")), []Presence{seated})

	a.Put(Local{Presence: Presence{Visit: "also here", Player: "p"}})
	counts(Headcount{People: 1, Visits: 2})
}
