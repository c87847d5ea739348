package board

import (
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/tui/internal/canvas"
)

// rollsShown is the longest sum that fits on one row beside the die.
const rollsShown = 8

// pigBoard tells Pig a turn at a time.
type pigBoard struct {
	seat  int
	rolls []string
	// ending words how the last turn ended.
	ending string
}

func (p *pigBoard) play(b *Board, event engine.Event) {
	step := event.Steps[0]
	p.seat = step.Seat
	stake := strconv.Itoa(b.Lanes[step.Seat].AtStake)
	if step.Action == engine.Hold {
		p.ending = "banked " + stake + "."
		p.endTurn(b, step, "held on "+stake)
		return
	}
	face := step.Faces[0]
	p.rolls = append(p.rolls, strconv.Itoa(face))
	b.Throw = Throw{Seat: step.Seat, Faces: step.Faces}
	if _, over := event.After.Result(); over {
		p.endTurn(b, step, "reached "+strconv.Itoa(event.After.Scores()[step.Seat]))
	} else if face == 1 {
		p.ending, b.Throw.Blow = "rolled a 1.", "A 1! The turn is lost."
		p.endTurn(b, step, "lost the turn")
	}
}

func (p *pigBoard) endTurn(b *Board, step engine.Step, how string) {
	b.log(step.Seat, "rolled "+strings.Join(p.rolls, " ")+" and "+how+late(step)+".")
	p.rolls = p.rolls[:0]
}

func (p *pigBoard) describe(b *Board) {
	for seat := range b.Lanes {
		lane := &b.Lanes[seat]
		lane.AtStake, lane.Note = 0, ""
	}
	total := *b.Position.Details().TurnTotal
	if total == 0 {
		// A resignation ends a turn too.
		p.rolls, b.Summary = p.rolls[:0], Entry{p.seat, p.ending}
		return
	}
	sum := strconv.Itoa(total)
	lane := &b.Lanes[p.seat]
	lane.AtStake, lane.Note, lane.Tone = total, "+"+sum, canvas.Bold
	if extra := len(p.rolls) - rollsShown; extra > 0 {
		sum = "… + " + strings.Join(p.rolls[extra+1:], " + ") + " = " + sum
	} else if len(p.rolls) > 1 {
		sum = strings.Join(p.rolls, " + ") + " = " + sum
	}
	p.ending, b.Summary = "", Entry{Nobody, "This turn: " + sum}
}

func (*pigBoard) fatal(*Board, int) bool { return false }
