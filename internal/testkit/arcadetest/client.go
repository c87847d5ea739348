package arcadetest

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// Patience is how long any wait lasts before it fails the test.
const Patience = 15 * time.Second

// Key returns the ed25519 key that a label stands for, the same every time.
func Key(label string) gossh.Signer {
	seed := sha256.Sum256([]byte(label))
	signer, err := gossh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	if err != nil {
		panic(err) // every ed25519 key is a signer
	}
	return signer
}

// Fingerprint is the fingerprint of Key(label).
func Fingerprint(label string) string { return gossh.FingerprintSHA256(Key(label).PublicKey()) }

// Client is one SSH connection. It is closed when the test ends.
type Client struct {
	*gossh.Client
	t testing.TB
}

// Dial connects to any arcade, offering keys in order and then, as OpenSSH
// does, coming in as a guest.
func Dial(t testing.TB, addr string, keys ...gossh.Signer) *Client {
	t.Helper()
	client, err := TryDial(t, addr, keys...)
	if err != nil {
		t.Fatalf("connect to %s: %v", addr, err)
	}
	return client
}

// TryDial is Dial for a connection that may be refused. The error includes
// whatever the server said.
func TryDial(t testing.TB, addr string, keys ...gossh.Signer) (*Client, error) {
	return TryDialAs(t, addr, localLogin, keys...)
}

const localLogin = "local-login"

// TryDialAs is TryDial with an SSH user name.
func TryDialAs(t testing.TB, addr, user string, keys ...gossh.Signer) (*Client, error) {
	conn, err := net.DialTimeout("tcp", addr, Patience)
	if err != nil {
		return nil, err
	}
	return handshake(t, conn, user, keys)
}

// Handshake is TryDial over a connection that the test has made itself.
func Handshake(t testing.TB, conn net.Conn, keys ...gossh.Signer) (*Client, error) {
	return handshake(t, conn, localLogin, keys)
}

func handshake(t testing.TB, conn net.Conn, user string, keys []gossh.Signer) (*Client, error) {
	var banner strings.Builder
	config := &gossh.ClientConfig{
		User: user,
		Auth: []gossh.AuthMethod{
			gossh.PublicKeys(keys...),
			gossh.KeyboardInteractive(func(_, _ string, _ []string, _ []bool) ([]string, error) { return nil, nil }),
		},
		HostKeyCallback: gossh.InsecureIgnoreHostKey(),
		BannerCallback: func(text string) error {
			banner.WriteString(text)
			return nil
		},
	}
	late := time.AfterFunc(Patience, func() { _ = conn.Close() })
	defer late.Stop()
	peer, channels, requests, err := gossh.NewClientConn(conn, conn.RemoteAddr().String(), config)
	if err != nil {
		return nil, errors.Join(err, errors.New(banner.String()))
	}
	client := &Client{Client: gossh.NewClient(peer, channels, requests), t: t}
	t.Cleanup(client.Drop)
	return client, nil
}

// Drop closes the connection with no goodbye.
func (c *Client) Drop() { _ = c.Close() }

// Result is what a finished command left. Exit is -1 if the server sent no status.
type Result struct {
	Stdout, Stderr string
	Exit           int
}

// Run runs a command with no terminal and no input. "" asks for a shell.
func (c *Client) Run(command string) Result {
	c.t.Helper()
	return c.Pipe(command, strings.NewReader(""))
}

// RunInput is Run with input.
func (c *Client) RunInput(command, input string) Result {
	c.t.Helper()
	return c.Pipe(command, strings.NewReader(input))
}

// Pipe is Run with input that need not end.
func (c *Client) Pipe(command string, input io.Reader) Result {
	c.t.Helper()
	p := c.start(c.session(), command, nil)
	go func() {
		// The command may well end before it has read everything.
		_, _ = io.Copy(p.stdin, input)
		_ = p.stdin.Close()
	}()
	return p.Wait()
}

// JSON runs a command, which must include --json and succeed, and decodes its output into result.
func (c *Client) JSON(command string, result any) {
	c.t.Helper()
	got := c.Run(command)
	if got.Exit != 0 {
		c.t.Fatalf("%s: exit %d: %s%s", command, got.Exit, got.Stdout, got.Stderr)
	}
	if err := json.NewDecoder(bytes.NewBufferString(got.Stdout)).Decode(result); err != nil {
		c.t.Fatalf("%s: %v in %q", command, err, got.Stdout)
	}
}

func (c *Client) session() *gossh.Session {
	c.t.Helper()
	session, err := c.NewSession()
	if err != nil {
		c.t.Fatalf("open a session: %v", err)
	}
	return session
}
