package tui

import (
	"slices"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/tui/internal/board"
)

// Keys of a game.
const (
	keyRoll   key = "r"
	keyStop   key = "s h"
	keyCoach  key = "c"
	keyCut    key = "t"
	keyResign key = "x"
	keyReview key = "v"
	keySeal   key = "d"
	keyHurry  key = "space"
)

const heldNotice = "One press a move: let go, then press."

// game is the screen of one match: its waiting room, its play and its finish.
type game struct {
	base
	handle *hall.Handle
	view   hall.View
	show   playback
	guard  keyGuard
	// opened is when this screen began to wait, by the arcade's clock.
	opened time.Time
	// coach is set while the odds are shown.
	coach bool
	// asked is set while the hall awaits the viewer's move.
	asked bool
	wording
}

func newGame(m *Model, handle *hall.Handle) *game {
	view := handle.View()
	m.lastGame = view.Game
	if view.Status == hall.Playing && view.Note != "" {
		m.messages.tell(view.Note)
	}
	return &game{base: base{m}, handle: handle, view: view, opened: m.visit.Now(), coach: view.Coached, asked: len(view.Legal) > 0}
}

func (g *game) close() { g.handle.Close() }

func (g *game) animated() bool { return !g.m.prefs.NoAnimation }

func (g *game) finished() bool { return g.view.Status == hall.Over && !g.show.busy() }

func (g *game) myMove() bool { return len(g.view.Legal) > 0 && !g.show.busy() }

func (g *game) refresh() {
	waited := g.view.Status == hall.Waiting
	g.view = g.handle.View()
	if g.view.Status == hall.Playing || g.view.Status == hall.Over {
		g.catchUp(waited)
	}
	asked := len(g.view.Legal) > 0
	if asked && !g.asked && g.view.Kind != hall.Solo && g.m.prefs.Bell {
		g.m.ring = true
	}
	g.asked = asked
	g.reword()
}

// catchUp brings the board up to the match. What happened before the screen
// opened is not replayed, unless it was seen to begin.
func (g *game) catchUp(justStarted bool) {
	paced := g.animated()
	if g.show.board == nil {
		g.show.board = board.New(g.view.Game, len(g.view.Seats), g.view.You)
		paced = paced && justStarted
	}
	if known := g.show.known(); known < g.view.Len {
		g.show.add(g.view.Events(known), !g.view.Deadline.IsZero(), g.m.now())
	}
	if !paced {
		g.show.finish()
	}
}

func (g *game) wake() time.Time {
	switch {
	case g.show.busy():
		return g.show.due
	case g.guard.doubted:
		return g.guard.releasedAt()
	case g.view.Status == hall.Playing && !g.view.Deadline.IsZero() && g.timeLeft() > 0:
		return g.m.now().Add(untilCountdownChanges(g.view.Deadline.Sub(g.m.visit.Now())))
	case g.view.Status == hall.Waiting && g.view.Kind == hall.Quick && g.patienceLeft() > 0:
		return g.m.now().Add(g.patienceLeft())
	}
	return time.Time{}
}

func (g *game) tick() {
	// Taking the notice down makes a frame, which a client that waits for one needs to go on.
	if g.guard.doubted && !g.m.now().Before(g.guard.releasedAt()) {
		g.guard.doubted = false
		g.m.messages.withdraw(heldNotice)
	}
	if g.show.busy() {
		g.show.advance(g.m.now())
		g.reword()
	}
}

// intercept spends a key on hurrying whatever is being shown.
func (g *game) intercept(name string) bool {
	g.guard.see(name, g.m.now())
	if !g.show.busy() {
		return false
	}
	g.show.finish()
	g.reword()
	// A spectator's keys can do no harm, and must work however busy the table is.
	return g.view.You >= 0
}

func (g *game) bind(b *bindings) {
	switch {
	case g.view.Status == hall.Closed:
		b.add(keyBack, "back")
	case g.view.Status == hall.Waiting:
		g.bindRoom(b)
	case g.finished():
		g.bindFinish(b)
	case g.othersPlay() || g.view.Status == hall.Over && len(g.show.queue) == 0:
		b.add(keyHurry, "hurry (any key does)")
	default:
		g.bindPlay(b)
	}
}

// othersPlay says that a player is being shown more than one throw of somebody else's.
func (g *game) othersPlay() bool {
	queue := g.show.queue
	return g.view.You >= 0 && len(queue) > pick(g.view.Kind == hall.Solo, 0, 1) && queue[0].Steps[0].Seat != g.view.You
}

func (g *game) bindPlay(b *bindings) {
	if you := g.view.You; you >= 0 && !g.view.Seats[you].Resigned {
		legal := g.view.Legal
		if g.show.busy() {
			// The hints stay as they were while the dice tumble, or they would tell the throw.
			legal = g.show.board.Position.Legal(you)
		}
		for _, action := range legal {
			b.main(keyFor(action), string(action))
		}
		if g.view.Kind == hall.Solo {
			b.add(keyCoach, "coach")
		}
		if len(legal) > 0 {
			b.add(keyCut, "cut")
		}
		b.add(keyResign, "resign")
	}
	b.add(keySeal, "dice")
	b.add(keyRules, "rules")
	b.add(keyBack, "leave")
}

func keyFor(action engine.Action) key {
	if action == engine.Roll {
		return keyRoll
	}
	return keyStop
}

func (g *game) bindFinish(b *bindings) {
	switch {
	case g.view.You >= 0 && g.view.Kind == hall.Solo:
		b.main(keyYes, "again")
	case g.view.You >= 0 && g.view.NoRematch && g.view.Rematch == "":
	case g.view.You >= 0:
		b.main(keyYes, "rematch")
	case g.view.Rematch != "":
		b.main(keyYes, "watch rematch")
	}
	if g.view.You >= 0 {
		b.add(keyNo, "no")
	}
	if len(g.view.Seats) == 2 {
		b.add(keyReview, "review")
	}
	b.add(keySeal, "dice")
	b.add(keyBack, "back")
}

func (g *game) press(k key) {
	switch k {
	case keyRoll, keyStop:
		g.move(k)
	case keyCoach:
		g.toggleCoach()
	case keyCut:
		g.m.prompt("Cut the dice: any phrase of yours changes all the dice to come.", "cut", g.cut)
	case keyResign:
		g.m.confirm("Resign this game? It counts as a loss.", "resign", func() { g.act(g.handle.Resign()) })
	case keyRules:
		g.m.push(newRules(g.m, g.view.Game))
	case keySeal:
		g.m.push(&seal{base: base{g.m}, handle: g.handle})
	case keyReview:
		g.m.review(g.view.Match)
	case keyYes:
		g.playAgain()
	case keyFill:
		g.act(g.handle.FillWithComputers())
	case keyGiveUp:
		g.giveUpSeat()
	case keyNo:
		if g.view.Kind != hall.Solo {
			g.m.ok(g.handle.Decline())
		}
		g.m.pop()
	case keyBack:
		g.leave()
	}
}

// act shows what came of a call to the hall.
func (g *game) act(err error) {
	g.m.ok(err)
	// One's own move needs no bell.
	g.asked = true
	g.refresh()
}

func (g *game) move(k key) {
	at := slices.IndexFunc(g.view.Legal, func(a engine.Action) bool { return keyFor(a) == k })
	if !g.guard.meant(g.animated(), k == keyRoll && g.show.board.Fatal(g.view.You)) {
		g.guard.doubted = true
		g.m.messages.tell(heldNotice)
		return
	}
	g.act(g.handle.Move(g.view.Decision, g.view.Legal[at]))
}

func (g *game) cut(phrase string) error {
	err := g.handle.Cut(g.view.Decision, phrase)
	g.act(nil)
	return err
}

func (g *game) toggleCoach() {
	if !g.view.Coached {
		if !g.m.ok(g.handle.Coach()) {
			return
		}
		g.m.messages.tell("A coached game stays off the boards.")
	}
	g.coach = !g.coach
	g.refresh()
}

func (g *game) playAgain() {
	switch {
	case g.view.You < 0:
		g.m.playInstead(g.m.visit.Watch(g.view.Rematch))
	case g.view.Kind == hall.Solo:
		g.m.playInstead(g.m.visit.Solo(g.view.Game, g.opponentLevel()))
	default:
		g.m.playInstead(g.m.visit.Rematch(g.view.Match))
	}
}

// leave asks first whenever there is something to come back to, since an
// escape may be only the first byte of an arrow key.
func (g *game) leave() {
	switch {
	case g.view.You < 0 || g.view.Status == hall.Over || g.view.Status == hall.Closed:
		g.m.pop()
	case g.view.Status == hall.Waiting && g.view.Kind == hall.Quick:
		g.m.confirm("Stop looking for an opponent?", "stop", g.m.pop)
	case g.view.Fleeting:
		g.m.confirm("Stop waiting for the rematch?", "stop", g.m.pop)
	case g.view.Status == hall.Waiting:
		g.m.confirm("Leave the room? You keep your seat, and the menu says when play starts.", "leave", g.m.pop)
	case g.view.Kind == hall.Solo:
		g.m.confirm("Leave the game? It waits for you.", "leave", g.m.pop)
	default:
		g.m.confirm("Leave the table? Your seat waits, but your clock keeps running.", "leave", g.m.pop)
	}
}
