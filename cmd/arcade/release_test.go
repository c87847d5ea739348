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
	"arcade.example/arcade/internal/testkit/pgtest"
)

// Each release made two files in testdata, and they never change: an arcade,
// and what it answered to its players, whose keys are arcadetest's.
const (
	firstRelease  = "testdata/first-release"
	secondRelease = "testdata/second-release"
)

type storedArcade struct {
	HostKey string `json:"host_key"`
	// Solo is a game that ann left unfinished: Pig in the first release, and Farkle in the second.
	Solo struct {
		Match     string
		Scores    []int
		TurnTotal int `json:"turn_total"`
	}
	// Table is the first release's game of Altars, in which bob has chosen to stand, and ann has yet to choose.
	Table   string
	Answers []struct {
		Player, Command string
		Answer          any
	}
}

// onBoth runs a test on a release's arcade, restored to SQLite and to PostgreSQL.
func onBoth(t *testing.T, release string, test func(*testing.T, *bintest.Server, storedArcade)) {
	t.Helper()
	for _, database := range []string{"sqlite", "postgres"} {
		t.Run(filepath.Base(release)+" on "+database, func(t *testing.T) {
			var stored storedArcade
			testkit.Check(t, json.Unmarshal([]byte(testkit.ReadFile(t, release+".json")), &stored))
			where := []string{"--data", filepath.Join(t.TempDir(), "data")}
			if database == "postgres" {
				where = append(where, "--database", pgtest.Start(t).URL)
			}
			succeed(t, append([]string{"restore", tempFile(t, testkit.ReadFile(t, release+".tar.gz"))}, where...)...)
			test(t, arcade.Serve(t, append(where, "--admin-keys", tempFile(t, keyLine("admin")))...), stored)
		})
	}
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

func TestEachReleasesArcadeGivesTheSameAnswers(t *testing.T) {
	onBoth(t, firstRelease, wantSameAnswers)
	onBoth(t, secondRelease, wantSameAnswers)
}

func wantSameAnswers(t *testing.T, server *bintest.Server, stored storedArcade) {
	if key := hostKey(t, server); key != stored.HostKey {
		t.Errorf("the host key was %s and is %s", stored.HostKey, key)
	}
	if len(stored.Answers) == 0 {
		t.Fatal("there are no answers")
	}
	for _, asked := range stored.Answers {
		var answer any
		connect(t, server, asked.Player).JSON(asked.Command, &answer)
		for _, lost := range missing("", asked.Answer, answer) {
			t.Errorf("%s, %s: %s", asked.Player, asked.Command, lost)
		}
	}
	testkit.Contains(t, connect(t, server, "mallory").Run("me").Stderr, "banned", "rude name")
	testkit.Contains(t, connect(t, server, "newcomer").Run("name ZOË").Stderr, "taken")
}

func TestTheFirstReleasesGamesPlayOn(t *testing.T) { onBoth(t, firstRelease, playFirstOn) }

func playFirstOn(t *testing.T, server *bintest.Server, first storedArcade) {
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

func TestTheSecondReleasesGamesPlayOn(t *testing.T) {
	onBoth(t, secondRelease, func(t *testing.T, server *bintest.Server, second storedArcade) {
		ann := connect(t, server, "ann")
		solo := ann.Stream("farkle --json")
		state := solo.Decision()
		if want := second.Solo; state.Match != want.Match || !slices.Equal(state.Scores, want.Scores) || state.TurnTotal != want.TurnTotal {
			t.Fatalf("left %+v, came back to %s", want, state.Raw)
		}
		solo.Send(anyGame(state))
		solo.Play(anyGame)
		succeed(t, "verify", tempFile(t, ann.Run("record "+state.Match+" --json").Stdout))
	})
}
