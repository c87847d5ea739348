package server_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/server"
)

func TestNothingButTheArcadeRuns(t *testing.T) {
	a := ordinary(t)
	ann := a.Player("ann")
	for _, command := range []string{`exec sh -c "true"`, "scp -t .", "\x1b[31m\xff"} {
		if got := ann.Run(command); got.Exit != 2 || got.Stderr == "" || strings.Contains(got.Stderr, "\x1b") {
			t.Errorf("%q: %+v", command, got)
		}
	}
	wantEnd(t, ann.Run("name "+strings.Repeat("x", 30000)), 2, "too long")

	ch := channel(t, ann)
	for kind, payload := range map[string][]byte{
		"subsystem":                  gossh.Marshal(struct{ Name string }{"sftp"}),
		"auth-agent-req@openssh.com": nil,
		"x11-req":                    nil,
		"env":                        gossh.Marshal(struct{ Name, Value string }{"TEA_TRACE", "trace"}),
		"pty-req":                    []byte("short"),
		"exec":                       []byte("short"),
	} {
		if request(t, ch, kind, payload) {
			t.Errorf("%s was granted", kind)
		}
	}
	_, err := ann.Dial("tcp", a.Addr)
	testkit.ErrorContains(t, err, "no forwarding")
	_, err = ann.Listen("tcp", "127.0.0.1:0")
	testkit.ErrorContains(t, err, "denied")
	me(ann)
}

func TestAConnectionThatRunsNothingIsClosed(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.NoSession = 4 * soon })
	playing := a.Player("ann")
	menu(playing)
	bare, opened, finished := a.Guest(), a.Guest(), a.Guest()
	channel(t, opened)
	me(finished)
	for _, client := range []*arcadetest.Client{bare, opened, finished} {
		hungUp(t, client)
	}
	me(playing)
}

func TestChannelsAreLimited(t *testing.T) {
	client := ordinary(t).Guest()
	playing := client.Stream("pig --json")
	for range 9 {
		channel(t, client)
	}
	for range 200 {
		_, err := client.NewSession()
		testkit.ErrorContains(t, err, "Too many sessions")
	}
	playing.Play(arcadetest.Sensible)
}

func TestAZeroInAWindowChangeIsIgnored(t *testing.T) {
	client := ordinary(t).Player("ann")
	// frame is the whole screen, as ctrl+l paints it after the changes.
	frame := func(first windowSize, changes ...windowSize) string {
		ch := channel(t, client)
		request(t, ch, "pty-req", ptyRequest("xterm", first.Columns, first.Rows))
		request(t, ch, "shell", nil)
		for _, size := range changes {
			request(t, ch, "window-change", gossh.Marshal(size))
		}
		_, err := io.WriteString(ch, "\f")
		testkit.Check(t, err)
		testkit.Check(t, ch.CloseWrite())
		out, err := io.ReadAll(ch)
		testkit.Check(t, err)
		frames := strings.Split(string(out), ansi.EraseEntireScreen)
		return frames[len(frames)-2]
	}
	large := windowSize{Columns: 120, Rows: 40}
	want := frame(large)
	if got := frame(large, windowSize{}, windowSize{Columns: 120}, windowSize{Rows: 40}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if unknown := frame(windowSize{}); unknown == want || unknown != frame(windowSize{Columns: 80, Rows: 24}) {
		t.Errorf("a terminal of no size got %q", unknown)
	}
}

func TestATerminalWithEchoOffGetsNone(t *testing.T) {
	client := ordinary(t).Player("ann")
	for modes, echoes := range map[string]bool{
		"":                         true,
		"\x35\x00\x00\x00\x01\x00": true,
		"\x35\x00\x00\x00\x00\x00": false,
		"\x80\x00\x00\x96\x00\x35\x00\x00\x00\x00": false,
		"\x01\x35\x00\x00\x00\x00":                 true, // only a value
		"\xa0\x00\x00\x00\x00\x35\x00\x00\x00\x00": true, // past the end
		"\x35\x00\x00": true,
	} {
		ch := channel(t, client)
		request(t, ch, "pty-req", gossh.Marshal(struct {
			Term                         string
			Columns, Rows, Width, Height uint32
			Modes                        string
		}{Term: "dumb", Modes: modes}))
		request(t, ch, "shell", nil)
		_, err := io.WriteString(ch, "eXiT\r")
		testkit.Check(t, err)
		out, err := io.ReadAll(ch)
		testkit.Check(t, err)
		if text := string(out); strings.Contains(text, "eXiT") != echoes || !strings.Contains(text, "Goodbye") {
			t.Errorf("the modes %q got %q", modes, text)
		}
	}
}

func TestAnyWindowSizeGetsASmallFrame(t *testing.T) {
	client := ordinary(t).Player("ann")
	for _, size := range []uint32{0, 65535, 1<<32 - 1} {
		ch := channel(t, client)
		request(t, ch, "pty-req", ptyRequest("xterm", size, size))
		// The library would block on the second of these.
		for range 5 {
			request(t, ch, "window-change", gossh.Marshal(windowSize{Columns: size, Rows: size}))
		}
		request(t, ch, "shell", nil)
		if request(t, ch, "shell", nil) {
			t.Error("a second shell was granted")
		}
		testkit.Check(t, ch.CloseWrite())
		out, err := io.ReadAll(ch)
		testkit.Check(t, err)
		if !strings.Contains(string(out), "Altars") || len(out) > 64<<10 {
			t.Errorf("a window of %d got %d bytes: %.200q", size, len(out), out)
		}
	}
}

func TestEachTerminalGetsWhatItCanShow(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	client := ordinary(t).Player("ann")
	for _, c := range []struct {
		window        arcadetest.Window
		colour, ascii bool
	}{
		{arcadetest.Window{Term: "xterm-256color"}, true, false},
		{arcadetest.Window{Term: "tmux-256color"}, true, false},
		{arcadetest.Window{Term: "screen"}, true, false},
		{arcadetest.Window{Term: "linux"}, true, true},
		{arcadetest.Window{Term: "vt100"}, false, true},
		{arcadetest.Window{Term: "\x1b[31m../../\xff"}, true, false},
		{arcadetest.Window{Env: map[string]string{"NO_COLOR": "1"}}, false, false},
	} {
		screen := client.TerminalIn(c.window, "")
		screen.WaitFor("Pig", "Altars")
		screen.Type(arcadetest.CtrlC)
		out := screen.Wait().Stdout
		ascii := !strings.ContainsFunc(out, func(r rune) bool { return r > '~' })
		if colour := colourCode.MatchString(out); colour != c.colour || ascii != c.ascii {
			t.Errorf("%+v: colour %v, ASCII %v", c.window, colour, ascii)
		}
	}
}

var colourCode = regexp.MustCompile(`\x1b\[([0-9]+;)*[349][0-8][;m]`)

func TestADumbTerminalGetsLines(t *testing.T) {
	client := ordinary(t).Player("ann")
	for _, term := range []string{"dumb", ""} {
		ch := channel(t, client)
		request(t, ch, "pty-req", ptyRequest(term, 80, 24))
		request(t, ch, "shell", nil)
		testkit.Check(t, ch.CloseWrite())
		out, err := io.ReadAll(ch)
		testkit.Check(t, err)
		if text := string(out); !strings.Contains(text, "Pig") || !strings.Contains(text, "\r\n") || strings.Contains(text, "\x1b") {
			t.Errorf("TERM=%q got %q", term, text)
		}
	}
}

func TestReportsAndSuspendDisturbNothing(t *testing.T) {
	a := ordinary(t)
	screen := menu(a.Player("ann"))
	screen.Type("\x1b[<0M\x1b[<;m\x1b[M   \x1b[8;700;700t\x1b]11;rgb:0/0/0\a\x1a\x1b[200~" + strings.Repeat("q", 9000) + "\x1b[201~")
	screen.Resize(10, 3)
	screen.WaitUntil("no menu", func(s string) bool { return !strings.Contains(s, "Altars") })
	screen.Resize(300, 100)
	screen.WaitFor("Pig", "Altars")
	screen.Type(arcadetest.CtrlC)
	wantEnd(t, screen.Wait(), 0, "")
	if !screen.Restored() || a.Log() != "" {
		t.Errorf("terminal restored: %v; log: %s", screen.Restored(), a.Log())
	}
}
