package main

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/match"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestTheBotPlaysARealArcade(t *testing.T) {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("the bot needs an ssh client, and none is installed")
	}
	arcade := arcadetest.Start(t, arcadetest.Options{Games: games.Catalog()})
	dir, key := t.TempDir(), ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	keyFile := filepath.Join(dir, "key")
	testkit.Check(t, os.WriteFile(keyFile, pem.EncodeToMemory(testkit.Must(gossh.MarshalPrivateKey(key, ""))), 0o600))
	host, port, err := net.SplitHostPort(arcade.Addr)
	testkit.Check(t, err)
	args := func(command string) []string {
		return []string{
			"-F", os.DevNull, "-i", keyFile, "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "LogLevel=error",
			"-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=" + filepath.Join(dir, "known_hosts"), "-p", port, host, command,
		}
	}

	owner := arcadetest.Dial(t, arcade.Addr, testkit.Must(gossh.NewSignerFromKey(key)))
	for _, command := range []string{"pig", "altars --vs perfect", "farkle --goal 2000", "yacht", "host pig --seats 3 --computers 2"} {
		var report strings.Builder
		if err := run(args(command), &report); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		var history struct{ Matches []match.Summary }
		owner.JSON("history --json", &history)
		last := history.Matches[0]
		want := fmt.Sprintf("%s match %s with scores %v.\n", map[bool]string{true: "Won", false: "Lost"}[last.Won()], last.Match, last.Scores)
		if !strings.HasSuffix(report.String(), want) {
			t.Errorf("%s: reported %q, want %q", command, report.String(), want)
		}
	}
	if err := run(args("join NOSUCH"), io.Discard); err == nil || !strings.Contains(err.Error(), "No table") {
		t.Errorf("joining no table: %v", err)
	}
}

func TestTheBotPlaysMatchAfterMatchOnItsInput(t *testing.T) {
	const match = `{"type":"news"}
{"type":"state","game":"pig","you":1,"turn_total":20,"legal":["roll","hold"]}
{"type":"over","match":"trial1","scores":[0,100],"winners":[1]}
`
	var moves strings.Builder
	testkit.Check(t, playAll(strings.NewReader(match+match), &moves))
	testkit.Equal(t, moves.String(), "hold\nhold\n")
}
