package command_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"go.uber.org/goleak"

	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// arcade has seeded dice, a clock that stands still, and the admin key "root".
type arcade struct {
	*arcadetest.Arcade
	t     *testing.T
	clock *clockwork.FakeClock
}

func start(t *testing.T) *arcade {
	t.Helper()
	clock := clockwork.NewFakeClock()
	return &arcade{t: t, clock: clock, Arcade: arcadetest.Start(t, arcadetest.Options{
		Admins: []string{"root"},
		Hall: func(config *hall.Config) {
			config.SteadyClock = true
			config.Clock, config.Random, config.MOTD = clock, rand.NewChaCha8([32]byte{7}), "Mind the dice."
		},
	})}
}

// named connects with the key of a label, and takes the label as its name.
func (a *arcade) named(label string) *arcadetest.Client {
	a.t.Helper()
	client := a.Player(label)
	succeeds(a.t, client.Run("name "+label))
	return client
}

// pair is two bots at a table that has just started.
type pair struct {
	ann, bob    *arcadetest.Client
	host, guest *arcadetest.Stream
	table       arcadetest.Event
}

func (a *arcade) pair(hostArgs string) pair {
	a.t.Helper()
	p := pair{ann: a.named("ann"), bob: a.named("bob")}
	p.host = p.ann.Stream("host --json " + hostArgs)
	p.table = p.host.Next()
	p.guest = p.bob.Stream("join --json " + p.table.Code)
	return p
}

// pigPair returns a Pig table's streams in seat order, past their first states.
func (a *arcade) pigPair() (first, second *arcadetest.Stream) {
	a.t.Helper()
	p := a.pair("pig")
	p.guest.Until("state")
	if *p.host.Until("state").You == 0 {
		return p.host, p.guest
	}
	return p.guest, p.host
}

// hostInLines opens a table in line mode and returns its code.
func hostInLines(client *arcadetest.Client, args string) (stream *arcadetest.Stream, code string) {
	stream = client.Stream("host " + args)
	stream.Expect("Table ")
	return stream, strings.TrimSuffix(stream.Expect(":"), ":")
}

// shows checks that output has the texts, in order.
func shows(t *testing.T, output string, texts ...string) {
	t.Helper()
	rest := output
	for _, text := range texts {
		var found bool
		_, rest, found = strings.Cut(rest, text)
		if !found {
			t.Fatalf("no %q, in its place, in:\n%s", text, output)
		}
	}
}

func succeeds(t *testing.T, got arcadetest.Result, texts ...string) string {
	t.Helper()
	if got.Exit != 0 || got.Stderr != "" {
		t.Fatalf("exit %d:\n%s%s", got.Exit, got.Stdout, got.Stderr)
	}
	shows(t, got.Stdout, texts...)
	return got.Stdout
}

func fails(t *testing.T, got arcadetest.Result, exit int, cause string) {
	t.Helper()
	if got.Exit != exit || !strings.Contains(got.Stderr, cause) || strings.Count(got.Stderr, "\n") != 1 {
		t.Errorf("got exit %d and %q, want exit %d and one line with %q", got.Exit, got.Stderr, exit, cause)
	}
}

func recordOf(client *arcadetest.Client, match string) (r record.Record) {
	client.JSON("record --json "+match, &r)
	return r
}

func profileOf(client *arcadetest.Client) (p ranking.Profile) {
	client.JSON("me --json", &p)
	return p
}

type history struct{ Matches, Unfinished []match.Summary }

func historyOf(client *arcadetest.Client) (h history) {
	client.JSON("history --json", &h)
	return h
}
