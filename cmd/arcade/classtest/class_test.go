package classtest

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/internal/testkit/bintest"
	"arcade.example/arcade/internal/testkit/pgtest"
)

var arcade bintest.Binary

func TestMain(m *testing.M) { bintest.Main(m, &arcade) }

// class is an arcade whose admin is the key "teacher". It has two nodes on PostgreSQL.
type class struct {
	t       *testing.T
	roster  string
	flags   []string
	nodes   []*bintest.Server
	reloads int
}

func onBothDatabases(t *testing.T, test func(*testing.T, *class)) {
	t.Parallel()
	for name, nodes := range map[string]int{"sqlite": 1, "postgres": 2} {
		t.Run(name, func(t *testing.T) {
			admins := testkit.WriteFile(t, filepath.Join(t.TempDir(), "admins"), publicKeys("teacher"))
			c := &class{t: t, roster: t.TempDir(), nodes: make([]*bintest.Server, nodes)}
			c.flags = []string{"--data", t.TempDir(), "--admin-keys", admins, "--log-level", "debug", "--max-per-address", "0"}
			if nodes > 1 {
				c.flags = append(c.flags, "--database", pgtest.Start(t).URL)
			}
			test(t, c)
		})
	}
}

func publicKeys(labels ...string) (text string) {
	for _, label := range labels {
		text += string(ssh.MarshalAuthorizedKey(arcadetest.Key(label).PublicKey()))
	}
	return text
}

// start starts the nodes, or starts them again.
func (c *class) start(flags ...string) {
	for i, node := range c.nodes {
		if node != nil {
			node.Stop()
		}
		c.nodes[i] = arcade.Serve(c.t, append(flags, c.flags...)...)
	}
	c.reloads = 0
}

func (c *class) reload() {
	c.reloads++
	for _, node := range c.nodes {
		node.Signal(syscall.SIGHUP)
	}
	for _, node := range c.nodes {
		node.WaitFor(fmt.Sprintf(`(?s)(msg=reloaded.*){%d}`, c.reloads))
	}
}

func (c *class) handIn(file, text string) {
	testkit.WriteFile(c.t, filepath.Join(c.roster, file), text)
}

func (c *class) remove(file string) { testkit.Check(c.t, os.Remove(filepath.Join(c.roster, file))) }

// teacher is on the first node, and every player on the last.
func (c *class) teacher() *arcadetest.Client {
	return arcadetest.Dial(c.t, c.nodes[0].Addr, arcadetest.Key("teacher"))
}

func (c *class) last() *bintest.Server { return c.nodes[len(c.nodes)-1] }

func (c *class) player(key string) *arcadetest.Client {
	c.t.Helper()
	return arcadetest.Dial(c.t, c.last().Addr, arcadetest.Key(key))
}

func (c *class) refusal(user string, key ssh.Signer) error {
	return testkit.ErrorOf(arcadetest.TryDialAs(c.t, c.last().Addr, user, key))
}

func (c *class) wantShutOut(key string) {
	c.t.Helper()
	testkit.ErrorContains(c.t, c.refusal("login", arcadetest.Key(key)), "invited keys only")
}

func (c *class) playAsBot(key string) { c.player(key).Stream("pig --json").Play(arcadetest.Sensible) }

// record is a key's name, and how many games of Pig its player has finished.
func (c *class) record(key string) string {
	c.t.Helper()
	var me struct {
		Name  string
		Games map[string]struct{ Played int }
	}
	c.player(key).JSON("me --json", &me)
	return fmt.Sprint(me.Name, " ", me.Games["pig"].Played)
}

func (c *class) admin(command string) string {
	c.t.Helper()
	got := c.teacher().Run("admin " + command)
	if got.Exit != 0 {
		c.t.Fatalf("admin %s: %+v", command, got)
	}
	return got.Stdout
}

// sheet returns some columns of an export, a row to a string.
func (c *class) sheet(what string, columns ...int) (rows []string) {
	c.t.Helper()
	text, marked := strings.CutPrefix(c.admin("export --csv "+what), "\ufeff")
	testkit.Want(c.t, "a byte order mark", marked, true)
	for _, row := range testkit.Must(csv.NewReader(strings.NewReader(text)).ReadAll()) {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[column])
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}
