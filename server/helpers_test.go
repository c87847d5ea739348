package server_test

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// soon stands in for a limit that a test means to run into.
const soon = 250 * time.Millisecond

// configured starts an arcade, and checks when the test ends that its clients,
// however they left, left nothing behind in a server that is still running.
func configured(t *testing.T, change func(*server.Config)) *arcadetest.Arcade {
	t.Helper()
	a := arcadetest.Start(t, arcadetest.Options{Admins: []string{"admin"}, Server: change})
	idle := []goleak.Option{goleak.IgnoreCurrent()}
	t.Cleanup(func() {
		testkit.Eventually(t, "every place is free", func() bool { return a.Server.Sessions() == 0 && a.Server.Connections() == 0 })
		goleak.VerifyNone(t, idle...)
	})
	return a
}

func limited(t *testing.T, change func(*server.Limits)) *arcadetest.Arcade {
	t.Helper()
	return configured(t, func(c *server.Config) { change(&c.Limits) })
}

func ordinary(t *testing.T) *arcadetest.Arcade {
	t.Helper()
	return configured(t, nil)
}

func refusedFor(t *testing.T, a *arcadetest.Arcade, cause string) {
	t.Helper()
	testkit.Eventually(t, "a refusal for "+cause, func() bool { return a.Refusals(cause) > 0 })
}

func wantEnd(t *testing.T, got arcadetest.Result, exit int, says string) {
	t.Helper()
	if got.Exit != exit || !strings.Contains(got.Stderr, says) {
		t.Errorf("got exit %d and %q, want exit %d and %q", got.Exit, got.Stderr, exit, says)
	}
}

func tcp(t *testing.T, a *arcadetest.Arcade) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", a.Addr)
	testkit.Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// hungUp waits for the server to close the connection.
func hungUp(t *testing.T, client *arcadetest.Client) {
	t.Helper()
	late := time.AfterFunc(arcadetest.Patience, client.Drop)
	_ = client.Wait()
	if !late.Stop() {
		t.Fatal("the server did not hang up")
	}
}

// channel opens a session on which a test makes its own requests.
func channel(t *testing.T, client *arcadetest.Client) gossh.Channel {
	t.Helper()
	ch, requests, err := client.OpenChannel("session", nil)
	testkit.Check(t, err)
	go gossh.DiscardRequests(requests)
	return ch
}

func request(t *testing.T, ch gossh.Channel, kind string, payload []byte) bool {
	t.Helper()
	ok, err := ch.SendRequest(kind, true, payload)
	testkit.Check(t, err)
	return ok
}

type windowSize struct{ Columns, Rows, Width, Height uint32 }

func ptyRequest(term string, columns, rows uint32) []byte {
	out := gossh.Marshal(struct{ Term string }{term})
	out = append(out, gossh.Marshal(windowSize{Columns: columns, Rows: rows})...)
	return append(out, gossh.Marshal(struct{ Modes string }{"\x00"})...)
}

// endless repeats its text, as yes(1) does.
type endless struct {
	text string
	sent int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.sent+i)%len(e.text)]
	}
	e.sent += len(p)
	return len(p), nil
}

func flood(to io.Writer, text string) {
	go func() { _, _ = io.Copy(to, &endless{text: text}) }()
}

type profile struct {
	Name        string
	Guest       bool
	Fingerprint string
}

func me(client *arcadetest.Client) (p profile) {
	client.JSON("me --json", &p)
	return p
}

// menu opens the full screen and waits for its first frame.
func menu(client *arcadetest.Client) *arcadetest.Terminal {
	screen := client.Terminal("")
	screen.WaitFor("Pig", "Altars")
	return screen
}
