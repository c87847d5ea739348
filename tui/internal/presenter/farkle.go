package presenter

import (
	"fmt"
	"slices"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/farkle"
	"arcade.example/arcade/tui/internal/canvas"
	"arcade.example/arcade/tui/internal/scene"
)

const (
	farkleDice = 6
	// readingFrames is added to the computer's move, since six dice take longer to read than
	// one. A table gets none, because somebody's clock is running.
	readingFrames = 10
	// bannerFrames is the moment of a farkle or of hot dice.
	bannerFrames = 16

	farkleColour, hotDiceColour = canvas.Red, canvas.Gold
)

// farklePresenter tells Farkle a turn at a time, and lets the viewer pick dice from a tray.
type farklePresenter struct {
	scene *scene.Scene
	scene.Race
	// tray has the latest throw, and cup the dice that await the viewer's first.
	tray, cup *scene.Tray

	// seat made the latest move. In its turn, keeps words what it has set aside, and total is the points.
	seat  int
	keeps []string
	total int
	// thrown is how many dice it has to choose from, or 0 between turns.
	thrown int
	// offer says what somebody else's throw could score.
	offer string
	pick  farklePick
}

func newFarkle(s *scene.Scene) *farklePresenter {
	p := &farklePresenter{scene: s, Race: s.NewRace(s.Info.Options[0].Value), tray: s.NewTray(farkleDice), cup: s.NewTray(0)}
	p.cup.Locked = make([]int, farkleDice)
	return p
}

func (p *farklePresenter) Play(event engine.Event) (frames int) {
	step := event.Steps[0]
	verb, kept := step.Action.Split()
	p.seat = step.Seat
	if p.seat != p.scene.You && !p.scene.AtTable {
		frames = readingFrames
	}
	if kept != "" {
		p.keeps = append(p.keeps, spacedFaces(kept))
		p.total += farkle.Score(facesIn(kept))
	}
	p.scene.Throw.Remark = scene.Line{}
	if verb == engine.Hold {
		p.tray.Keep(kept)
		p.endTurn(step, fmt.Sprintf("banked %d", p.total), scene.Line{Style: canvas.Dim, Text: fmt.Sprintf("(+%d)", p.total)})
		return 2 * frames
	}
	p.lay(step, kept)
	_, over := event.After.Result()
	switch {
	case over:
		p.endTurn(step, fmt.Sprintf("rolled %s to reach %d", p.throwWords(), event.After.Scores()[p.seat]), scene.Line{})
		return readingFrames
	case len(event.After.Legal(p.seat)) == 0:
		p.farkled(step)
		return bannerFrames
	}
	_, best := engine.Safest(event.After, p.seat).Split()
	p.offerChoice(kept, best)
	if len(best) == p.thrown {
		p.scene.Throw.Remark = scene.Line{Style: hotDiceColour, Text: "Hot dice! Every die scores."}
		return bannerFrames
	}
	return frames
}

// lay puts a throw on the tray, beside the dice that are out of play.
func (p *farklePresenter) lay(step engine.Step, kept string) {
	faces := slices.Sorted(slices.Values(step.Faces))
	p.scene.Throw = scene.Throw{Seat: step.Seat, Faces: faces}
	p.thrown = len(faces)
	p.tray.Set(faces)
	p.tray.Locked = append(p.tray.Locked, facesIn(kept)...)
	if p.thrown == farkleDice {
		p.tray.Locked = nil
	}
}

// offerChoice follows a throw that leaves its seat a choice, of which best scores the most.
func (p *farklePresenter) offerChoice(kept, best string) {
	p.scene.Summary = scene.Entry{Seat: p.seat, Text: "rolled " + p.throwWords() + "."}
	if kept != "" {
		p.scene.Summary.Text = fmt.Sprintf("kept %s: %d so far.", spacedFaces(kept), p.total)
	}
	points := farkle.Score(facesIn(best))
	p.offer = fmt.Sprintf("This throw can add %d.", points)
	p.stake(p.total)
	if p.seat == p.scene.You {
		p.tray.Keep(best)
	}
}

func (p *farklePresenter) farkled(step engine.Step) {
	how, remark := "farkled on "+p.throwWords(), "Farkle! Nothing scores."
	if p.total > 0 {
		how = fmt.Sprintf("%s, losing %d", how, p.total)
		remark = fmt.Sprintf("Farkle! %d points lost.", p.total)
	}
	p.scene.Throw.Remark = scene.Line{Style: farkleColour, Text: remark}
	p.endTurn(step, how, scene.Line{Style: farkleColour, Text: "farkle"})
}

// endTurn logs the turn, and leaves a note on its lane until that seat's next.
func (p *farklePresenter) endTurn(step engine.Step, how string, note scene.Line) {
	how += scene.Late(step) + "."
	p.scene.Summary = scene.Entry{Seat: p.seat, Text: how}
	if len(p.keeps) > 0 {
		how = "kept " + strings.Join(p.keeps, " + ") + " and " + how
	}
	p.scene.Record(p.seat, how)
	p.clearTurn(note)
}

func (p *farklePresenter) clearTurn(note scene.Line) {
	p.Lanes[p.seat] = scene.Lane{Note: note}
	p.keeps, p.total, p.thrown, p.offer = nil, 0, 0, ""
}

// stake shows the turn's points on its lane.
func (p *farklePresenter) stake(points int) {
	p.Lanes[p.seat] = scene.Lane{AtStake: points}
	if points > 0 {
		p.Lanes[p.seat].Note = scene.Line{Style: canvas.Bold, Text: fmt.Sprintf("+%d", points)}
	}
}

func (p *farklePresenter) Update() {
	if p.thrown > 0 && !p.scene.Seats[p.seat].Asked {
		// A resignation ends a turn too.
		p.clearTurn(scene.Line{})
		p.scene.Summary, p.scene.Throw.Remark = scene.Entry{}, scene.Line{}
	}
	if p.picking() {
		p.wordPick()
	}
}

func (p *farklePresenter) throwWords() string {
	return strings.Trim(fmt.Sprint(p.scene.Throw.Faces), "[]")
}

// facesIn reads a move's argument, as in "115".
func facesIn(argument string) []int {
	faces := make([]int, len(argument))
	for i := range faces {
		faces[i] = int(argument[i] - '0')
	}
	return faces
}

func spacedFaces(argument string) string { return strings.Join(strings.Split(argument, ""), " ") }

func (*farklePresenter) showsKept() {}
