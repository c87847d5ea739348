package main

import (
	"bytes"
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
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func newKey(t *testing.T, seed byte) (_ gossh.Signer, file string) {
	key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
	text := pem.EncodeToMemory(testkit.Must(gossh.MarshalPrivateKey(key, "")))
	return testkit.Must(gossh.NewSignerFromKey(key)), testkit.WriteFile(t, filepath.Join(t.TempDir(), "key"), string(text))
}

func sshArgs(t *testing.T, addr, keyFile, command string) []string {
	host, port, err := net.SplitHostPort(addr)
	testkit.Check(t, err)
	return []string{
		"-F", os.DevNull, "-i", keyFile, "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "LogLevel=error",
		"-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=" + keyFile + ".known", "-p", port, host, command,
	}
}

func TestTheBotPlaysARealArcade(t *testing.T) {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("the bot needs an ssh client, and none is installed")
	}
	arcade := arcadetest.Start(t, arcadetest.Options{Games: games.Catalog()})
	key, keyFile := newKey(t, 0)
	args := func(command string) []string { return sshArgs(t, arcade.Addr, keyFile, command) }

	owner := arcadetest.Dial(t, arcade.Addr, key)
	for _, command := range []string{"pig", "altars --vs perfect", "farkle --goal 2000", "yacht", "host pig --seats 3 --computers 2"} {
		var report strings.Builder
		if err := run(args(command), &report); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		var history struct{ Matches []match.Summary }
		owner.JSON("history --json", &history)
		last := history.Matches[0]
		result := map[bool]string{true: "Won", false: "Lost"}[last.Won()]
		if last.SharedWin() {
			result = "Shared the win of"
		}
		want := fmt.Sprintf("%s match %s with scores %v.\n", result, last.Match, last.Scores)
		if !strings.HasSuffix(report.String(), want) {
			t.Errorf("%s: reported %q, want %q", command, report.String(), want)
		}
	}
	var report strings.Builder
	testkit.ErrorContains(t, run(args("join NOSUCH"), &report), "exit status 1")
	testkit.Contains(t, report.String(), "No table")
}

func TestTheBotPlaysMatchAfterMatchOnItsInput(t *testing.T) {
	const match = `{"type":"news"}
{"type":"state","game":"pig","you":1,"turn_total":20,"legal":["roll","hold"]}
{"type":"over","match":"trial1","scores":[0,100],"winners":[1]}
`
	var moves strings.Builder
	testkit.Check(t, testkit.ErrorOf(play(strings.NewReader(match+match), &moves, io.Discard)))
	testkit.Equal(t, moves.String(), "hold\nhold\n")
}

func TestASharedWinIsCalledOne(t *testing.T) {
	testkit.Equal(t, outcome(event{Winners: []int{0, 1}, Scores: []int{35, 35}}, 1), "Shared the win of")
}
