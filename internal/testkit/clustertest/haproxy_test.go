package clustertest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit/arcadetest"
)

// startHAProxy runs the example with only its addresses and its size changed,
// and returns where it listens and the path of its log.
func (c *cluster) startHAProxy(program string) (address, logPath string) {
	t := c.t
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	socket, err := listener.(*net.TCPListener).File()
	check(t, err)
	changes := []string{"bind :2222", "bind fd@3", "maxconn 33000", "maxconn 100"}
	for i, node := range c.nodes {
		metrics := node.WaitFor(`:(\d+)/metrics`)[1]
		changes = append(changes, fmt.Sprintf("10.0.0.1%d:2222", i+1), node.Addr+" port "+metrics)
	}
	config := strings.NewReplacer(changes...).Replace(readFile(t, "../../../deploy/haproxy.cfg"))
	if strings.Contains(config, ":2222") {
		t.Fatalf("the example has an address that this test does not replace:\n%s", config)
	}
	path := filepath.Join(t.TempDir(), "haproxy.cfg")
	check(t, os.WriteFile(path, []byte(config), 0o600))
	log, err := os.Create(path + ".log")
	check(t, err)
	haproxy := exec.CommandContext(t.Context(), program, "-db", "-f", path)
	haproxy.ExtraFiles, haproxy.Stderr = []*os.File{socket}, log
	check(t, haproxy.Start())
	check(t, socket.Close())
	check(t, listener.Close())
	t.Cleanup(func() {
		if err := haproxy.Wait(); t.Failed() {
			t.Logf("HAProxy (%v):\n%s", err, readFile(t, log.Name()))
		}
		check(t, log.Close())
	})
	return listener.Addr().String(), log.Name()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return string(content)
}

func TestTheHAProxyExample(t *testing.T) {
	program, err := exec.LookPath("haproxy")
	if err != nil {
		t.Skip("skipped: haproxy is not installed")
	}
	c := startCluster(t, "--trusted-proxies", "127.0.0.1")
	front, log := c.startHAProxy(program)
	play := func(player string) {
		equal(t, arcadetest.Dial(t, front, arcadetest.Key(player)).Stream("pig --json").Decision().Type, "state")
	}
	for i := range c.nodes {
		play(fmt.Sprint("early", i))
	}
	eventually(t, "each node has a player", func() bool { return c.sql(t, `SELECT DISTINCT node FROM presence`) == 3 })

	c.nodes[0].Kill()
	for i := range c.nodes {
		play(fmt.Sprint("late", i))
	}

	// Only Linux has a second loopback address without being asked.
	if runtime.GOOS == "linux" {
		dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 7)}}
		conn, err := dialer.Dial("tcp", front)
		check(t, err)
		admin, err := arcadetest.Handshake(t, conn, arcadetest.Key("admin"))
		check(t, err)
		contains(t, admin.Run("admin online").Stdout, "127.0.0.7")
	}

	c.database.Stop()
	eventually(t, "no node is ready", func() bool { return strings.Contains(readFile(t, log), "has no server available") })
	contains(t, arcadetest.Dial(t, front, arcadetest.Key("early0")).Run("me").Stderr, "Wait a moment")
}
