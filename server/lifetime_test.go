package server_test

import (
	"bytes"
	"context"
	"io"
	"net"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
	"arcade.example/arcade/server"
)

func TestEveryWayOfLeavingEndsTheSession(t *testing.T) {
	a := ordinary(t)
	for way, leave := range map[string]func(*arcadetest.Client, *arcadetest.Terminal){
		"ctrl+c":           func(_ *arcadetest.Client, s *arcadetest.Terminal) { s.Type(arcadetest.CtrlC) },
		"end of input":     func(_ *arcadetest.Client, s *arcadetest.Terminal) { s.CloseInput() },
		"channel closed":   func(_ *arcadetest.Client, s *arcadetest.Terminal) { s.Close() },
		"connection drops": func(c *arcadetest.Client, _ *arcadetest.Terminal) { c.Drop() },
	} {
		for _, command := range []string{"", "pig", "pig --plain", "pig --json"} {
			client := a.Player("ann")
			screen := client.Terminal(command)
			screen.WaitUntil("anything", func(s string) bool { return strings.TrimSpace(s) != "" })
			leave(client, screen)
			testkit.Eventually(t, way+" ends "+command, func() bool { return a.Server.Sessions() == 0 })
		}
	}
}

func TestIdlenessIsCountedFromInput(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.Idle, l.KeepAlive = 4*soon, 3*soon })
	busy := menu(a.Player("bob"))
	idle := a.Player("ann").Terminal("pig")
	idle.WaitFor("roll")
	testkit.Eventually(t, "the idle session ends", func() bool {
		busy.Type("\x00")
		return a.Refusals("idle") > 0
	})
	wantEnd(t, idle.Wait(), 1, "Your game is saved")
	busy.Type(arcadetest.CtrlC)
	wantEnd(t, busy.Wait(), 0, "")
	if !idle.Restored() {
		t.Error("the terminal was not restored")
	}
}

func TestASpectatorStaysWhileTheMatchIsInPlay(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.Idle = 4 * soon })
	host := a.Player("ann").Stream("host pig --json")
	code := host.Until("table").Code
	a.Player("bob").Stream("join --json " + code).Until("state")
	spectator := a.Player("cat").Stream("watch --json " + code)
	spectator.Until("state")

	// This one came later, so its limit falls after the spectator's.
	if got := menu(a.Player("dan")).Wait(); !strings.Contains(got.Stderr, "No key was pressed") || strings.Contains(got.Stderr, "saved") {
		t.Errorf("somebody idle with no game was told %q", got.Stderr)
	}
	a.Player("ann").RunInput("join --json "+code, "resign\n")
	spectator.Until("over")
	wantEnd(t, spectator.Wait(), 0, "")
}

// stoppable is a connection whose process can be stopped: it then answers nothing.
type stoppable struct {
	net.Conn
	stopped atomic.Bool
}

func (s *stoppable) Write(p []byte) (int, error) {
	if s.stopped.Load() {
		return len(p), nil
	}
	return s.Conn.Write(p)
}

func dialStoppable(t *testing.T, a *arcadetest.Arcade, key string) (*arcadetest.Client, *stoppable) {
	t.Helper()
	conn := &stoppable{Conn: tcp(t, a)}
	client, err := arcadetest.Handshake(t, conn, arcadetest.Key(key))
	testkit.Check(t, err)
	return client, conn
}

func TestAStoppedClientIsFoundAndItsOwnerCarriesOnMeanwhile(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.KeepAlive = 3 * soon })
	client, conn := dialStoppable(t, a, "ann")
	before := client.Stream("pig --json").Decision()
	conn.stopped.Store(true)
	again := a.Player("ann").Stream("pig --json")
	if after := again.Decision(); after.Raw != before.Raw {
		t.Errorf("came back to %s, want %s", after.Raw, before.Raw)
	}
	hungUp(t, client)
	refusedFor(t, a, "dead_peer")
	again.Send("resign")
	again.Until("over")
}

func TestAClientThatStopsReadingIsDroppedAndItsTablePlaysOn(t *testing.T) {
	a := limited(t, func(l *server.Limits) { l.Write, l.MaxPerAddress = 3*soon, 0 })
	host := a.Player("ann").Stream("host pig --json")
	code := host.Until("table").Code

	// Ctrl+L repaints its screen until SSH's window is used up.
	slow := a.Player("slow")
	ch := channel(t, slow)
	request(t, ch, "pty-req", ptyRequest("xterm-256color", 80, 24))
	request(t, ch, "exec", gossh.Marshal(struct{ Command string }{"watch " + code}))
	testkit.Must(ch.Write(bytes.Repeat([]byte("\f"), 10_000)))
	guest := a.Player("bob").Stream("join " + code + " --json")
	done := make(chan arcadetest.Event)
	go func() { defer close(done); done <- guest.Play(arcadetest.Sensible) }()
	if mine, theirs := host.Play(arcadetest.Sensible), <-done; mine.Type != "over" || !slices.Equal(mine.Scores, theirs.Scores) || !slices.Equal(mine.Winners, theirs.Winners) {
		t.Errorf("the players saw %s and %s", mine.Raw, theirs.Raw)
	}
	hungUp(t, slow)
	refusedFor(t, a, "slow_reader")
}

func TestInputSentAheadFinishesItsGame(t *testing.T) {
	got := ordinary(t).Player("ann").Pipe("pig --json", &endless{text: "roll\n"})
	if got.Exit != 0 || !strings.Contains(got.Stdout, `"type":"over"`) {
		t.Errorf("exit %d: %s", got.Exit, got.Stderr)
	}
}

// faulty panics where a bug in the hall or the store would.
type faulty struct {
	db.DB
	armed *atomic.Bool
}

func (f faulty) Exec(statement string, args ...any) (int64, error) {
	f.panicIfSavingAMove()
	return f.DB.Exec(statement, args...)
}

func (f faulty) Update(change func(*db.Tx) error) error {
	f.panicIfSavingAMove()
	return f.DB.Update(change)
}

func (f faulty) panicIfSavingAMove() {
	if strings.Contains(string(debug.Stack()), "stored.Commit") && f.armed.CompareAndSwap(true, false) {
		panic("a bug\nwith two lines")
	}
}

func TestAPanicEndsItsOwnSessionOnly(t *testing.T) {
	var armed atomic.Bool
	a := arcadetest.Start(t, arcadetest.Options{Hall: func(c *hall.Config) { c.DB = faulty{c.DB, &armed} }})
	bystander := menu(a.Player("bob"))
	for player, command := range map[string]string{"ann": "pig", "cat": "pig --json"} {
		client := a.Player(player)
		begun := client.Stream("pig --json")
		begun.Decision()
		begun.Send("cut so that it is stored")
		begun.Decision()
		begun.CloseInput()
		begun.Wait()

		armed.Store(true)
		screen := client.Terminal(command)
		testkit.Eventually(t, "the move panics", func() bool {
			_, _ = io.WriteString(screen.Input(), map[string]string{"ann": "r", "cat": "roll\r"}[player])
			return !armed.Load()
		})
		wantEnd(t, screen.Wait(), 1, "Something went wrong")
		if !screen.Restored() {
			t.Error("the terminal was not restored")
		}
		again := client.Stream("pig --json")
		again.Play(arcadetest.Sensible)
	}
	if log := a.Log(); strings.Count(log, `value="a bug\nwith two lines"`) != 2 || !strings.Contains(log, "stored.Commit") {
		t.Errorf("the log has not both panics, quoted and with stacks:\n%s", log)
	}
	bystander.Type(arcadetest.CtrlC)
	wantEnd(t, bystander.Wait(), 0, "")
}

func TestShutdownTellsEveryoneAndWaitsForNobody(t *testing.T) {
	a := ordinary(t)
	player, guest, browsing := a.Player("ann").Terminal("pig"), a.Guest().Terminal("pig"), menu(a.Player("cat"))
	player.WaitFor("roll")
	guest.WaitFor("roll")
	bot := a.Player("bot").Stream("pig --json")
	bot.Decision()
	tcp(t, a)
	stopped, conn := dialStoppable(t, a, "bob")
	menu(stopped)
	conn.stopped.Store(true)

	// Five seconds is the promise, not a guess at this machine's speed.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	testkit.Check(t, a.Server.Shutdown(ctx))
	wantEnd(t, player.Wait(), 1, "Your game is saved")
	wantEnd(t, bot.Wait(), 1, "Your game is saved")
	wantEnd(t, guest.Wait(), 1, "not saved")
	if got := browsing.Wait(); strings.TrimSpace(got.Stderr) != "The arcade is shutting down." {
		t.Errorf("somebody with no game was told %q", got.Stderr)
	}
	if !player.Restored() || !guest.Restored() {
		t.Error("a terminal was not restored")
	}
}
