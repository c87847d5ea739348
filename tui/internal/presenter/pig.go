package presenter

import (
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/tui/internal/canvas"
	"arcade.example/arcade/tui/internal/scene"
)

// rollsShown is the longest sum that fits on one row beside the die.
const rollsShown = 8

// pigPresenter tells Pig a turn at a time.
type pigPresenter struct {
	diceRace
	seat  int
	rolls []string
	// ending words how the last turn ended.
	ending string
}

func newPig(s *scene.Scene) *pigPresenter {
	return &pigPresenter{diceRace: newDiceRace(s, pig.Goal, 1)}
}

func (p *pigPresenter) Play(event engine.Event) int {
	step := event.Steps[0]
	p.seat = step.Seat
	if step.Action == engine.Hold {
		stake := strconv.Itoa(p.Lanes[step.Seat].AtStake)
		p.ending = "banked " + stake + "."
		p.endTurn(step, "held on "+stake)
		return 0
	}
	face := step.Faces[0]
	p.rolls = append(p.rolls, strconv.Itoa(face))
	p.scene.Throw = scene.Throw{Seat: step.Seat, Faces: step.Faces}
	if _, over := event.After.Result(); over {
		p.endTurn(step, "reached "+strconv.Itoa(event.After.Scores()[step.Seat]))
	} else if face == 1 {
		p.ending, p.scene.Throw.Remark = "rolled a 1.", scene.Line{Style: canvas.Red, Text: "A 1! The turn is lost."}
		p.endTurn(step, "lost the turn")
	}
	return 0
}

func (p *pigPresenter) endTurn(step engine.Step, how string) {
	p.scene.Record(step.Seat, "rolled "+strings.Join(p.rolls, " ")+" and "+how+scene.Late(step)+".")
	p.rolls = p.rolls[:0]
}

func (p *pigPresenter) Update() {
	clear(p.Lanes)
	total := *p.scene.Position.Details().TurnTotal
	if total == 0 {
		// A resignation ends a turn too.
		p.rolls, p.scene.Summary = p.rolls[:0], scene.Entry{Seat: p.seat, Text: p.ending}
		return
	}
	sum := strconv.Itoa(total)
	p.Lanes[p.seat] = scene.Lane{AtStake: total, Note: scene.Line{Style: canvas.Bold, Text: "+" + sum}}
	if extra := len(p.rolls) - rollsShown; extra > 0 {
		sum = "… + " + strings.Join(p.rolls[extra+1:], " + ") + " = " + sum
	} else if len(p.rolls) > 1 {
		sum = strings.Join(p.rolls, " + ") + " = " + sum
	}
	p.ending, p.scene.Summary = "", scene.Entry{Seat: scene.Nobody, Text: "This turn: " + sum}
}

func (*pigPresenter) Fatal(engine.Action) bool { return false }
