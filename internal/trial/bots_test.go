package trial

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/testkit"
)

// TestMain makes the test binary a bot, when it is run as "bot KIND".
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "bot" {
		beBot(os.Args[2])
		return
	}
	testkit.MustDo(os.Setenv("GORACE", "atexit_sleep_ms=0")) // or each bot lingers for a second
	m.Run()
}

func bot(kind string) string { return `"` + testkit.Must(os.Executable()) + `" bot ` + kind }

func gameOf(name string, options map[string]int) engine.Game {
	game, _ := games.Find(name)
	return testkit.Must(engine.Configure(game, options))
}

func run(t *testing.T, config Config) Report {
	t.Helper()
	if config.Game == nil {
		config.Game = gameOf("pig", map[string]int{"goal": 50})
	}
	if config.MoveTime == 0 {
		config.MoveTime = time.Minute
	}
	return testkit.Must(testkit.Must(New(config)).Run(t.Context()))
}

type line struct {
	Type      string
	Game      string
	TurnTotal int `json:"turn_total"`
	Legal     []string
	Decision  int
}

// beBot plays Pig as the classic computer does, but for one quirk.
func beBot(kind string) {
	out, matches, cut := bufio.NewWriter(os.Stdout), 0, false
	defer func() { _ = out.Flush() }()
	say := func(text string) {
		switch kind {
		case "windows":
			text = "\ufeff" + text + "\r\n"
		case "spaced":
			text = "\ufeff\n \t\n" + text + "\r\r\n"
		case "old-mac":
			text += "\r"
		default:
			text += "\n"
		}
		_, _ = out.WriteString(text)
		if kind != "unflushed" {
			_ = out.Flush()
		}
	}
	prepare(kind)
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		var l line
		testkit.MustDo(json.Unmarshal(in.Bytes(), &l))
		if strings.HasPrefix(kind, "echo") {
			fmt.Fprintln(os.Stderr, in.Text())
		}
		if l.Type == "over" {
			matches, cut = matches+1, false
			switch kind {
			case "parting":
				say("Good game")
				return
			case "once":
				return
			case "once-badly":
				panic("no more")
			}
		}
		if len(l.Legal) == 0 {
			continue
		}
		move := l.Legal[0]
		if l.Game == "pig" && l.TurnTotal >= 20 {
			move = "hold"
		}
		switch {
		case kind == "crash":
			fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 9999), "\x1b[2JKeyError: 'turn'\n")
			os.Exit(3)
		case kind == "echo-illegal", kind == "second-illegal" && matches == 1:
			move = "jump"
		case kind == "resign" || kind == "quit":
			move = kind
		case kind == "tiring" && matches >= 24, kind == "rarely" && matches%20 != 0:
			move = "resign"
		case kind == "stale":
			move += " @99999"
		case kind == "cutting" && !cut:
			move, cut = "cut my own dice", true
		case kind == "loose":
			move = fmt.Sprintf("say hello\n %s @%d\r", strings.ToUpper(move), l.Decision)
		}
		say(move)
	}
}

// prepare does what a bot does before it reads anything.
func prepare(kind string) {
	flood := map[string]string{"lines": "roll\n", "endless": "x", "chatter": "say hi\n"}[kind]
	for flood != "" {
		testkit.Must(io.WriteString(os.Stdout, strings.Repeat(flood, 500)))
	}
	switch kind {
	case "stall":
		time.Sleep(time.Minute)
	case "parent":
		child := exec.Command(os.Args[0], "bot", "stall")
		testkit.MustDo(child.Start())
		fmt.Fprintln(os.Stderr, child.Process.Pid)
	}
}
