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

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

// startHAProxy runs the example with only its addresses and its size changed,
// and returns where it listens and the path of its log.
func (c *cluster) startHAProxy(program string) (address, logPath string) {
	t := c.t
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Check(t, err)
	socket, err := listener.(*net.TCPListener).File()
	testkit.Check(t, err)
	changes := []string{"bind :2222", "bind fd@3", "maxconn 33000", "maxconn 100"}
	for i, node := range c.nodes {
		metrics := node.WaitFor(`:(\d+)/metrics`)[1]
		changes = append(changes, fmt.Sprintf("10.0.0.1%d:2222", i+1), node.Addr+" port "+metrics)
	}
	config := strings.NewReplacer(changes...).Replace(testkit.ReadFile(t, "../../../deploy/haproxy.cfg"))
	if strings.Contains(config, ":2222") {
		t.Fatalf("the example has an address that this test does not replace:\n%s", config)
	}
	path := filepath.Join(t.TempDir(), "haproxy.cfg")
	testkit.Check(t, os.WriteFile(path, []byte(config), 0o600))
	log, err := os.Create(path + ".log")
	testkit.Check(t, err)
	haproxy := exec.CommandContext(t.Context(), program, "-db", "-f", path)
	haproxy.ExtraFiles, haproxy.Stderr = []*os.File{socket}, log
	testkit.Check(t, haproxy.Start())
	testkit.Check(t, socket.Close())
	testkit.Check(t, listener.Close())
	t.Cleanup(func() {
		if err := haproxy.Wait(); t.Failed() {
			t.Logf("HAProxy (%v):\n%s", err, testkit.ReadFile(t, log.Name()))
		}
		testkit.Check(t, log.Close())
	})
	return listener.Addr().String(), log.Name()
}

func TestTheHAProxyExample(t *testing.T) {
	program, err := exec.LookPath("haproxy")
	if err != nil {
		t.Skip("skipped: haproxy is not installed")
	}
	c := startCluster(t, "--trusted-proxies", "127.0.0.1")
	front, log := c.startHAProxy(program)
	play := func(player string) {
		testkit.Equal(t, arcadetest.Dial(t, front, arcadetest.Key(player)).Stream("pig --json").Decision().Type, "state")
	}
	for i := range c.nodes {
		play(fmt.Sprint("early", i))
	}
	testkit.Eventually(t, "each node has a player", func() bool { return c.sql(t, `SELECT DISTINCT node FROM presence`) == 3 })

	c.nodes[0].Kill()
	for i := range c.nodes {
		play(fmt.Sprint("late", i))
	}

	// Only Linux has a second loopback address without being asked.
	if runtime.GOOS == "linux" {
		dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 7)}}
		conn, err := dialer.Dial("tcp", front)
		testkit.Check(t, err)
		admin, err := arcadetest.Handshake(t, conn, arcadetest.Key("admin"))
		testkit.Check(t, err)
		testkit.Contains(t, admin.Run("admin online").Stdout, "127.0.0.7")
	}

	c.database.Stop()
	testkit.Eventually(t, "no node is ready", func() bool { return strings.Contains(testkit.ReadFile(t, log), "has no server available") })
	testkit.Contains(t, arcadetest.Dial(t, front, arcadetest.Key("early0")).Run("me").Stderr, "Wait a moment")
}
