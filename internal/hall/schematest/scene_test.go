package schematest

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/chat"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

// The players' names.
const (
	// subject is linked, deleted and exported.
	subject = "Annabelle"
	// earlier and later have ids on either side of the subject's and the heir's, for the tables that keep a pair in order.
	earlier = "Bertram"
	later   = "Cordelia"
	// heir does nothing until the subject is linked into them.
	heir  = "Desmond"
	admin = "Mirabel"
)

// scene is a running arcade with seeded dice and a clock that stands still.
type scene struct {
	t      *testing.T
	arcade *arcadetest.Arcade
	cast
	clients map[string]*arcadetest.Client
}

// cast has each player's id, and the label of their key, by name.
type cast struct{ ids, keys map[string]string }

// start opens an arcade. Each start on the same rows needs another seed, or it would make the same ids again.
func start(t *testing.T, opts db.Options, seed byte, players cast) *scene {
	arcade := arcadetest.Start(t, arcadetest.Options{
		Games: games.Catalog(), Dir: opts.Dir, URL: opts.URL, Admins: []string{admin},
		Hall: func(c *hall.Config) {
			c.Clock = clockwork.NewFakeClockAt(time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC))
			c.SteadyClock = true
			c.Random = rand.NewChaCha8([32]byte{seed})
			c.Chat = chat.On
		},
	})
	return &scene{t: t, arcade: arcade, cast: players, clients: map[string]*arcadetest.Client{}}
}

// addPlayers stores four players, and names them in the order of their ids.
func (s *scene) addPlayers() {
	s.cast = cast{ids: map[string]string{}, keys: map[string]string{admin: admin}}
	keyOf := map[string]string{}
	for _, key := range []string{"one", "two", "three", "four"} {
		s.arcade.Player(key).JSON("name --json key-"+key, new(struct{}))
		id := testkit.Must(db.Value[string](s.arcade.DB, `SELECT player FROM player_keys WHERE fingerprint = $1`, arcadetest.Fingerprint(key)))
		keyOf[id] = key
	}
	ids := slices.Sorted(maps.Keys(keyOf))
	for i, name := range []string{earlier, subject, heir, later} {
		s.ids[name] = ids[i]
		s.keys[name] = keyOf[ids[i]]
		s.run(name, "name "+name)
	}
}

func (s *scene) client(name string) *arcadetest.Client {
	if s.clients[name] == nil {
		s.clients[name] = s.arcade.Player(s.keys[name])
	}
	return s.clients[name]
}

// wordsOf is what only that player says. It does not have their name in it.
func wordsOf(name string) string { return "secret" + name[:3] }

// run runs commands that must succeed.
func (s *scene) run(name string, commands ...string) {
	s.t.Helper()
	for _, command := range commands {
		got := s.client(name).Run(strings.ReplaceAll(command, "WORDS", wordsOf(name)))
		if got.Exit != 0 {
			s.t.Fatalf("%s: %s: exit %d: %s%s", name, command, got.Exit, got.Stdout, got.Stderr)
		}
	}
}

// eachWay has the subject run a command about another player, and that player run it about the subject. OTHER stands for the name.
func (s *scene) eachWay(command string) {
	s.t.Helper()
	s.run(subject, strings.ReplaceAll(command, "OTHER", earlier))
	s.run(earlier, strings.ReplaceAll(command, "OTHER", subject))
}

// awaitCleared waits until the subject's rows have been moved or deleted, and returns what is then stored.
func (s *scene) awaitCleared() contents {
	testkit.Eventually(s.t, "the subject's row in players to go", func() bool {
		return testkit.Must(db.Value[int](s.arcade.DB, `SELECT COUNT(*) FROM players WHERE id = $1`, s.ids[subject])) == 0
	})
	return readContents(s.arcade.DB)
}
