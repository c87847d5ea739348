package clustertest

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/hostkeys"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/internal/testkit/bintest"
	"arcade.example/arcade/internal/testkit/pgtest"
)

var arcade bintest.Binary

func TestMain(m *testing.M) { bintest.Main(m, &arcade) }

// cluster is three nodes that share a database and a host key. The key "admin" is their admin.
type cluster struct {
	t        *testing.T
	database *pgtest.Server
	data     string
	flags    []string
	nodes    [3]*bintest.Server
}

func startCluster(t *testing.T, flags ...string) *cluster {
	t.Parallel()
	c := &cluster{t: t, database: pgtest.Start(t), data: t.TempDir()}
	admins := filepath.Join(c.data, "admins")
	testkit.Check(t, os.WriteFile(admins, ssh.MarshalAuthorizedKey(arcadetest.Key("admin").PublicKey()), 0o600))
	_, err := hostkeys.Load(c.data)
	testkit.Check(t, err)
	c.flags = append([]string{
		"--database", c.database.URL, "--data", c.data, "--admin-keys", admins, "--metrics", "127.0.0.1:0", "--log-level", "debug",
	}, flags...)
	for i := range c.nodes {
		c.start(i)
	}
	return c
}

func (c *cluster) start(i int) {
	node := arcade.Serve(c.t, c.flags...)
	c.nodes[i] = node
	c.t.Cleanup(func() {
		if strings.Contains(node.Output(), c.database.Password) {
			c.t.Error("a node printed the database's password")
		}
	})
}

// dial connects a player to a node, counting round the nodes.
func (c *cluster) dial(t *testing.T, node int, player string) *arcadetest.Client {
	t.Helper()
	return arcadetest.Dial(t, c.nodes[node%len(c.nodes)].Addr, arcadetest.Key(player))
}

func (c *cluster) awaitReadyz(status int) {
	c.t.Helper()
	for _, node := range c.nodes {
		testkit.Eventually(c.t, "/readyz is "+http.StatusText(status), func() bool {
			got, body := node.Get("/readyz")
			return got == status && !strings.Contains(body, c.database.Password)
		})
	}
}

// sql runs a statement behind the nodes' backs, and returns its number of rows.
func (c *cluster) sql(t *testing.T, statement string, args ...any) int {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), c.database.URL)
	testkit.Check(t, err)
	defer func() { testkit.Check(t, conn.Close(context.Background())) }()
	tag, err := conn.Exec(t.Context(), statement, args...)
	testkit.Check(t, err)
	return int(tag.RowsAffected())
}

// table is a two-seat match in play, with a stream and a connection for each seat.
type table struct {
	code, match string
	players     [2]string
	clients     [2]*arcadetest.Client
	streams     [2]*arcadetest.Stream
	// turn indexes the player who is asked, in Pig, and asked is the question.
	turn  int
	asked arcadetest.Event
}

// newTable seats two new players at Pig, on a node and the one after it.
func (c *cluster) newTable(t *testing.T, node int, name string) *table {
	t.Helper()
	tb := &table{players: [2]string{name + "-host", name + "-friend"}}
	host := c.dial(t, node, tb.players[0])
	tb.code = host.Stream("host pig --clock 1h --json").Until("table").Code
	host.Drop()
	friend := c.dial(t, node+1, tb.players[1])
	tb.match = friend.Stream("join " + tb.code + " --json").Until("state").Match
	friend.Drop()
	c.resume(t, node, tb)
	return tb
}

// resume brings both players back to their seats.
func (c *cluster) resume(t *testing.T, node int, tb *table) {
	t.Helper()
	for i, player := range tb.players {
		tb.clients[i] = c.dial(t, node+i, player)
		tb.streams[i] = tb.clients[i].Stream("join " + tb.code + " --json")
	}
	tb.findTurn()
}

// findTurn reads each player's next state, or the end of the match.
func (tb *table) findTurn() {
	for i, stream := range tb.streams {
		event := stream.Next()
		for event.Type != "state" && event.Type != "over" {
			event = stream.Next()
		}
		if len(event.Legal) > 0 || event.Type == "over" {
			tb.turn, tb.asked = i, event
		}
	}
}

// move plays the open decision, and returns the step once both players have seen it.
func (tb *table) move(t *testing.T) arcadetest.Event {
	t.Helper()
	tb.streams[tb.turn].Send(arcadetest.Sensible(tb.asked))
	step := tb.streams[0].Until("step")
	testkit.Equal(t, tb.streams[1].Until("step").Raw, step.Raw)
	tb.findTurn()
	return step
}

func readRecord(client *arcadetest.Client, match string) (r record.Record) {
	client.JSON("record "+match+" --json", &r)
	return r
}
