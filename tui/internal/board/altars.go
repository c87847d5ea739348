package board

import (
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/tui/internal/canvas"
)

// altarsBoard tells Altars a round at a time.
type altarsBoard struct{ rounds int }

func (a *altarsBoard) play(b *Board, event engine.Event) {
	a.rounds++
	for _, step := range event.Steps {
		b.log(step.Seat, event.After.Tell(step)+late(step)+".")
		b.Lanes[step.Seat].Note, b.Lanes[step.Seat].Tone = counted(step.Faces), canvas.Dim
	}
	if throw, rolled := b.ThrowOf(event); rolled {
		if event.After.Scores()[throw.Seat] > b.Goal {
			throw.Blow = "Bust!"
		}
		b.Throw = throw
	}
}

// counted shows dice that are already in the score beside them: "+4" would read
// as Pig's points still at stake.
func counted(faces []int) string {
	if len(faces) == 0 {
		return ""
	}
	shown := make([]string, len(faces))
	for i, face := range faces {
		shown[i] = strconv.Itoa(face)
	}
	return "(" + strings.Join(shown, "+") + ")"
}

func (a *altarsBoard) describe(b *Board) {
	details := b.Position.Details()
	for seat, status := range details.Status {
		switch lane := &b.Lanes[seat]; status {
		case altars.Stood:
			lane.Note, lane.Tone = "stood", canvas.Bold
		case altars.Bust:
			lane.Note, lane.Tone, lane.Bust = "BUST", canvas.Red|canvas.Bold, true
		case altars.Hit:
			lane.Note, lane.Tone = "HIT!", canvas.Green|canvas.Bold
		}
	}
	dice := "two dice"
	if details.Dice == 1 {
		dice = "one die"
	}
	b.Summary = Entry{Nobody, "Round " + strconv.Itoa(a.rounds+1) + ": " + dice}
}

func (*altarsBoard) fatal(b *Board, seat int) bool {
	return b.Lanes[seat].Score+6*b.Position.Details().Dice > b.Goal
}
