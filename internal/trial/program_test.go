package trial

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestAProgramGetsTheResultOfTheLevelThatItCopies(t *testing.T) {
	want := run(t, Config{Bots: []string{"classic", "perfect"}, Games: 12}).Pairs[0]
	for _, kind := range []string{"plain", "once", "parting", "loose", "windows", "old-mac", "spaced", "once-badly"} {
		report := run(t, Config{Bots: []string{bot(kind), "perfect"}, Games: 12})
		testkit.Want(t, kind, report.Pairs[0].Interval, want.Interval)
		testkit.Want(t, kind, report.Pairs[0].Wins, want.Wins)
		if kind == "once-badly" {
			testkit.Contains(t, report.Problems(), "11 times, with no game lost", "panic: no more")
		} else {
			testkit.Want(t, kind, report.Problems(), "")
		}
	}
}

func TestAProgramsLinesAreReadAsOverSSH(t *testing.T) {
	arcade := arcadetest.Start(t, arcadetest.Options{Games: games.Catalog()})
	for _, kind := range []string{"loose", "windows", "old-mac", "spaced"} {
		session := testkit.Must(arcade.Player(kind).NewSession())
		var heard strings.Builder
		program := exec.CommandContext(t.Context(), testkit.Must(os.Executable()), "bot", kind)
		program.Stdin = io.TeeReader(testkit.Must(session.StdoutPipe()), &heard)
		moves := testkit.Must(program.StdoutPipe())
		session.Stdin = moves
		testkit.Check(t, session.Start("host pig --goal 25 --computers 1 --json"), program.Run())
		testkit.Contains(t, heard.String(), `"type":"over"`)
		testkit.Want(t, kind+" was refused a move", strings.Contains(heard.String(), `_move","message"`), false)
	}
}

func TestAProgramSeesTheLinesOfTheProtocol(t *testing.T) {
	var seen strings.Builder
	run(t, Config{Bots: []string{"easy", bot("echo-illegal")}, Games: 1, Stderr: &seen})
	lines := strings.Split(strings.TrimSpace(seen.String()), "\n")
	testkit.Contains(t, lines[0], `{"type":"state","match":"trial1","game":"pig","options":{"goal":50},"you":1,"commitment":"`,
		`"legal":[],"decision":0,"seats":[{"name":"easy","kind":"computer","level":"easy"}`)
	testkit.Contains(t, lines[1], `{"type":"step","seat":0,"action":"roll","faces":[`)
	last := lines[len(lines)-4:]
	testkit.Contains(t, last[0], `"turn_total":0,"legal":["roll"]`)
	testkit.Equal(t, last[1], `{"type":"error","code":"illegal_move","message":"Choose roll."}`)
	testkit.Equal(t, last[2], `{"type":"step","seat":1,"action":"resign"}`)
	testkit.Contains(t, last[3], `{"type":"over","match":"trial1"`, `"winners":[0],"seed":"`)
}

func TestAProgramMayCutAndResign(t *testing.T) {
	for _, game := range []string{"pig", "altars", "farkle", "yacht"} {
		report := run(t, Config{Game: gameOf(game, nil), Bots: []string{bot("cutting"), bot("resign")}, Games: 4})
		testkit.Want(t, game, report.Problems(), "")
		testkit.Want(t, game, report.Pairs[0].Wins, 4)
	}
}

func TestAFailureLosesTheGameAndIsToldOnce(t *testing.T) {
	for _, c := range []struct {
		bot  string
		kind FaultKind
		want string
	}{
		{"expert", CannotStart, "A bot is easy, classic or perfect"},
		{"bots_test.go --fast", CannotStart, "is a file here, but not a command"},
		{`"` + testkit.WriteFile(t, filepath.Join(t.TempDir(), "bot.py"), "") + `"`, CannotStart, "python3 bot.py"},
		{bot("crash"), Crashed, "exit status 3"},
		{bot("lines"), Flooded, "lines that were not asked for"},
		{bot("chatter"), Flooded, "lines that were not asked for"},
		{bot("endless"), Flooded, "more than 1024 bytes"},
		{bot("echo-illegal"), Illegal, `It wrote "jump", an illegal move, when "legal" was ["roll"]`},
		{bot("stale"), Illegal, "The open decision is number"},
		{bot("quit"), Illegal, "cannot be left"},
	} {
		report := run(t, Config{Bots: []string{c.bot, "easy"}, Games: 4})
		faults, pair := report.Bots[0].Faults, report.Pairs[0]
		if len(faults) != 1 || faults[0].Kind != c.kind || faults[0].Lost != 4 || pair.Forfeits != 4 || pair.BWins != 4 || pair.Estimate != 0 {
			t.Fatalf("%s: %+v", c.bot, report)
		}
		testkit.Contains(t, faults[0].Message, c.want)
		testkit.Want(t, "an interval with no game played", strings.Contains(report.Text(), "interval"), false)
		if c.kind == Crashed {
			testkit.Equal(t, faults[0].Stderr[tailLines-2:], []string{"noise", "KeyError: 'turn'"})
		}
	}
}

func TestTheTrialGoesOnAfterAFailure(t *testing.T) {
	t.Parallel()
	report := run(t, Config{Bots: []string{bot("second-illegal"), "easy"}, Games: 10})
	testkit.Equal(t, report.Pairs[0].Forfeits, 5)
}

func TestABotThatAlwaysFailsIsWithdrawn(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]Fault{
		"stall":     {Kind: Stalled, Lost: maxStallsInARow},
		"unflushed": {Kind: Unflushed, Lost: maxStallsInARow},
		"crash":     {Kind: Crashed, Lost: maxFailuresInARow},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := Config{Bots: []string{bot(name), "easy"}, Games: 1000}
			if want.Kind != Crashed {
				config.MoveTime = 100 * time.Millisecond
			}
			faults := run(t, config).Bots[0].Faults
			if len(faults) != 2 || faults[0].Kind != want.Kind || faults[0].Lost != want.Lost || faults[1].Kind != Withdrawn || faults[1].Lost != 1000-want.Lost {
				t.Errorf("%+v", faults)
			}
		})
	}
}

func TestStallsThatAreNotInARowAddUp(t *testing.T) {
	var p program
	for range maxStalls {
		testkit.Equal(t, p.withdrawn, nil)
		p.endMatch()
		p.failed = &failure{kind: Stalled}
		p.endMatch()
	}
	testkit.Equal(t, p.withdrawn.kind, Withdrawn)
}

func TestAGameThatNeverEndsIsADraw(t *testing.T) {
	t.Parallel()
	game := gameOf("farkle", map[string]int{"goal": 10000})
	// Two programs write at once, which a file can take.
	heard := testkit.Must(os.Create(filepath.Join(t.TempDir(), "stderr")))
	defer heard.Close()
	report := run(t, Config{Game: game, Bots: []string{bot("plain"), bot("echo")}, Games: 1, Stderr: heard})
	testkit.Want(t, "the ruling", strings.Contains(testkit.ReadFile(t, heard.Name()), `"ruling":"too_long"`), true)
	if pair := report.Pairs[0]; pair.Stopped != 1 || pair.Even != 1 || pair.Estimate != 0.5 {
		t.Errorf("%+v", pair)
	}
	testkit.Contains(t, report.Text(), "stopped as a draw after 5000 steps")
}

func TestAnInterruptedTrialDoesNotWaitForItsBot(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	planned := testkit.Must(New(Config{Game: gameOf("pig", nil), Bots: []string{bot("stall"), "easy"}, Games: 9, MoveTime: time.Hour}))
	testkit.ErrorIs(t, testkit.ErrorOf(planned.Run(ctx)), context.DeadlineExceeded)
}
