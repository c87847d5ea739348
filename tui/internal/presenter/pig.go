package presenter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/tui/internal/canvas"
	"arcade.example/arcade/tui/internal/scene"
)

const (
	// rollsShown is the longest sum that fits on one row beside the die.
	rollsShown = 8
	// drainFrames is how long a score that two 1s have lost takes to drain from its lane.
	drainFrames = 16
)

// pigPresenter tells Pig a turn at a time.
type pigPresenter struct {
	diceRace
	seat int
	// throws has the turn's dice, as in "3+4", and rolls the sum of each throw.
	throws, rolls []string
	// wiped is the score that the last throw lost.
	wiped int
	// ending words how the last turn ended.
	ending string
}

func newPig(s *scene.Scene) *pigPresenter {
	rules := s.Info.HouseRules()
	return &pigPresenter{diceRace: newDiceRace(s, cmp.Or(rules["goal"], pig.Goal), cmp.Or(rules["dice"], 1))}
}

func (p *pigPresenter) Play(event engine.Event) int {
	step := event.Steps[0]
	p.seat = step.Seat
	p.wiped = 0
	if step.Action == engine.Hold {
		stake := strconv.Itoa(p.Lanes[step.Seat].AtStake)
		p.ending = "banked " + stake + "."
		p.endTurn(step, "held on "+stake)
		return 0
	}
	sum := 0
	shown := make([]string, len(step.Faces))
	for die, face := range step.Faces {
		sum += face
		shown[die] = strconv.Itoa(face)
	}
	p.throws = append(p.throws, strings.Join(shown, "+"))
	p.rolls = append(p.rolls, strconv.Itoa(sum))
	p.scene.Throw = scene.Throw{Seat: step.Seat, Faces: step.Faces}
	switch _, over := event.After.Result(); {
	case over:
		p.endTurn(step, "reached "+strconv.Itoa(event.After.Scores()[step.Seat]))
	case slices.Equal(step.Faces, []int{1, 1}):
		return p.wipeOut(step)
	case slices.Contains(step.Faces, 1):
		p.ending = "rolled a 1."
		p.scene.Throw.Remark = scene.Line{Style: canvas.Red, Text: "A 1! The turn is lost."}
		p.endTurn(step, "lost the turn")
	}
	return 0
}

// wipeOut tells of two 1s, and returns the frames in which the score drains away.
func (p *pigPresenter) wipeOut(step engine.Step) int {
	p.wiped = p.scene.Seats[step.Seat].Score
	remark, how := "Two 1s! The turn is lost.", "lost the turn"
	if p.wiped > 0 {
		remark, how = "Two 1s! The whole score is lost.", "lost all "+strconv.Itoa(p.wiped)+" points"
	}
	p.ending = how + "."
	p.scene.Throw.Remark = scene.Line{Style: canvas.Red, Text: remark}
	p.endTurn(step, how)
	if p.wiped == 0 {
		return 0
	}
	return drainFrames
}

func (p *pigPresenter) endTurn(step engine.Step, how string) {
	p.scene.Record(step.Seat, "rolled "+strings.Join(p.throws, " ")+" and "+how+scene.Late(step)+".")
	p.throws, p.rolls = p.throws[:0], p.rolls[:0]
}

func (p *pigPresenter) Draw(c *canvas.Canvas) {
	if p.wiped > 0 {
		p.Lanes[p.seat].AtStake = p.wiped * p.scene.Moment / drainFrames
	}
	p.diceRace.Draw(c)
}

func (p *pigPresenter) Update() {
	clear(p.Lanes)
	total := *p.scene.Position.Details().TurnTotal
	if total == 0 {
		// A resignation ends a turn too.
		p.throws, p.rolls = p.throws[:0], p.rolls[:0]
		p.scene.Summary = scene.Entry{Seat: p.seat, Text: p.ending}
		if p.wiped > 0 {
			p.Lanes[p.seat].Note = scene.Line{Style: canvas.Red | canvas.Bold, Text: "-" + strconv.Itoa(p.wiped)}
		}
		return
	}
	sum := strconv.Itoa(total)
	p.Lanes[p.seat] = scene.Lane{AtStake: total, Note: scene.Line{Style: canvas.Bold, Text: "+" + sum}}
	if extra := len(p.rolls) - rollsShown; extra > 0 {
		sum = "… + " + strings.Join(p.rolls[extra+1:], " + ") + " = " + sum
	} else if len(p.rolls) > 1 {
		sum = strings.Join(p.rolls, " + ") + " = " + sum
	}
	p.ending = ""
	p.scene.Summary = scene.Entry{Seat: scene.Nobody, Text: "This turn: " + sum}
}

func (*pigPresenter) Fatal(engine.Action) bool { return false }
