package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/internal/testkit/bintest"
)

// The first release made these two files, and they never change: an arcade,
// and what it answered to its players, whose keys are arcadetest's.
const (
	firstArcade  = "testdata/first-release.tar.gz"
	firstAnswers = "testdata/first-release.json"
)

type storedArcade struct {
	HostKey string `json:"host_key"`
	// Solo is a game of Pig that ann left unfinished.
	Solo struct {
		Match     string
		Scores    []int
		TurnTotal int `json:"turn_total"`
	}
	// Table is the code of a game of Altars in which bob has chosen to stand, and ann has yet to choose.
	Table   string
	Answers []struct {
		Player, Command string
		Answer          any
	}
}

func serveFirstRelease(t *testing.T) (*bintest.Server, storedArcade) {
	t.Helper()
	var first storedArcade
	testkit.Check(t, json.Unmarshal([]byte(testkit.ReadFile(t, firstAnswers)), &first))
	backup, data := tempFile(t, testkit.ReadFile(t, firstArcade)), filepath.Join(t.TempDir(), "data")
	succeed(t, "restore", "--data", data, backup)
	return arcade.Serve(t, "--data", data, "--admin-keys", tempFile(t, keyLine("admin"))), first
}

// missing lists what the old JSON value has and the new one lacks. New fields are welcome.
func missing(path string, old, now any) (lost []string) {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range old {
			lost = append(lost, missing(path+"."+name, value, fields[name])...)
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(old) {
			return []string{fmt.Sprintf("%s had %d items and has %d", path, len(old), len(items))}
		}
		for i, item := range old {
			lost = append(lost, missing(fmt.Sprintf("%s[%d]", path, i), item, items[i])...)
		}
	case float64:
		number, ok := now.(float64)
		if strings.HasSuffix(path, "rating.deviation") {
			number = min(number, old) // it grows while the player rests
		}
		// Processors round the solvers' sums differently.
		if !ok || max(number-old, old-number) > 1e-9 {
			return []string{fmt.Sprintf("%s was %v and is %v", path, old, now)}
		}
	default:
		if old != now {
			return []string{fmt.Sprintf("%s was %v and is %v", path, old, now)}
		}
	}
	return lost
}

func TestTheFirstReleasesArcadeGivesTheSameAnswers(t *testing.T) {
	server, first := serveFirstRelease(t)
	if key := hostKey(t, server); key != first.HostKey {
		t.Errorf("the host key was %s and is %s", first.HostKey, key)
	}
	if len(first.Answers) == 0 {
		t.Fatalf("%s holds no answers", firstAnswers)
	}
	for _, asked := range first.Answers {
		var answer any
		connect(t, server, asked.Player).JSON(asked.Command, &answer)
		for _, lost := range missing("", asked.Answer, answer) {
			t.Errorf("%s, %s: %s", asked.Player, asked.Command, lost)
		}
	}
	testkit.Contains(t, connect(t, server, "mallory").Run("me").Stderr, "banned", "rude name")
	testkit.Contains(t, connect(t, server, "newcomer").Run("name ZOË").Stderr, "taken")
}

func TestTheFirstReleasesGamesPlayOn(t *testing.T) {
	server, first := serveFirstRelease(t)
	ann := connect(t, server, "ann's laptop")
	before := me(ann)

	solo := ann.Stream("pig --json")
	state := solo.Decision()
	if want := first.Solo; state.Match != want.Match || !slices.Equal(state.Scores, want.Scores) || state.TurnTotal != want.TurnTotal {
		t.Fatalf("left %+v, came back to %s", want, state.Raw)
	}
	solo.Send(arcadetest.Sensible(state))
	solo.Play(arcadetest.Sensible)

	// Bob's choice was kept, so the match ends without him.
	table := ann.Stream("join " + first.Table + " --json").Play(arcadetest.Sensible)

	for game, match := range map[string]string{"pig": state.Match, "altars": table.Match} {
		succeed(t, "verify", tempFile(t, ann.Run("record "+match+" --json").Stdout))
		if was, is := before.Games[game].Played, me(ann).Games[game].Played; is != was+1 {
			t.Errorf("ann had played %d of %s, and after one more %d", was, game, is)
		}
	}
}
