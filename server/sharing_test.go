package server_test

import (
	"io"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/server"
)

func TestCommandsFedWithoutEndFinishOneAfterAnotherBesideAQuietOne(t *testing.T) {
	a := ordinary(t)
	client := a.Player("ann")
	quiet := client.Stream("altars --json")
	for range 4 {
		got := client.Pipe("pig --json", &endless{text: "roll\n"})
		if got.Exit != 0 || !strings.Contains(got.Stdout, `"type":"over"`) {
			t.Fatalf("exit %d: %s", got.Exit, got.Stderr)
		}
	}
	quiet.Play(arcadetest.Sensible)
	if log := a.Log(); log != "" {
		t.Errorf("logged %s", log)
	}
}

func TestARoughChannelEndsAlone(t *testing.T) {
	// closed waits for the server to close a channel.
	closed := func(t *testing.T, ch gossh.Channel) {
		_, err := io.ReadAll(ch)
		testkit.Check(t, err)
	}
	for name, c := range map[string]struct {
		cause string
		run   func(*testing.T, *arcadetest.Client)
	}{
		"keys": {"flood", func(t *testing.T, c *arcadetest.Client) {
			screen := menu(c)
			flood(screen.Input(), "jk")
			wantEnd(t, screen.Wait(), 1, "faster than the arcade reads")
		}},
		"lines that nobody wants yet": {"flood", func(t *testing.T, c *arcadetest.Client) {
			wantEnd(t, c.Pipe("host pig --json", &endless{text: "roll\n"}), 1, "faster than the arcade reads")
		}},
		"no command": {"flood", func(t *testing.T, c *arcadetest.Client) {
			ch := channel(t, c)
			flood(ch, "a")
			closed(t, ch)
		}},
		"error stream": {"flood", func(t *testing.T, c *arcadetest.Client) {
			ch := channel(t, c)
			flood(ch.Stderr(), "a")
			closed(t, ch)
		}},
		"endless variables": {"requests", func(t *testing.T, c *arcadetest.Client) {
			ch := channel(t, c)
			for range 200 {
				_, _ = ch.SendRequest("env", false, gossh.Marshal(struct{ Name, Value string }{"LANG", "C"}))
			}
			closed(t, ch)
		}},
		"not reading": {"slow_reader", func(t *testing.T, c *arcadetest.Client) {
			ch := channel(t, c)
			request(t, ch, "shell", nil)
			// Their answers are more than SSH's window holds.
			_, err := io.WriteString(ch, strings.Repeat("help\n", 3000))
			testkit.Check(t, err)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			a := limited(t, func(l *server.Limits) { l.Backlog, l.Write = soon, 3*soon })
			client := a.Player("ann")
			quiet := client.Stream("altars --json")
			quiet.Decision()
			c.run(t, client)
			refusedFor(t, a, c.cause)
			testkit.Eventually(t, "its place is free", func() bool { return a.Server.Sessions() == 1 })
			quiet.Send("resign")
			quiet.Until("over")
			me(client)
		})
	}
}
