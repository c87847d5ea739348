package presenter

import (
	"strconv"
	"strings"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/tui/internal/canvas"
	"arcade.example/arcade/tui/internal/scene"
)

// altarsPresenter tells Altars a round at a time.
type altarsPresenter struct {
	diceRace
	rounds int
}

func newAltars(s *scene.Scene) *altarsPresenter {
	return &altarsPresenter{diceRace: newDiceRace(s, altars.Goal, 2)}
}

func (a *altarsPresenter) Play(event engine.Event) int {
	a.rounds++
	for _, step := range event.Steps {
		a.scene.Record(step.Seat, event.After.Tell(step)+scene.Late(step)+".")
		a.Lanes[step.Seat].Note = scene.Line{Style: canvas.Dim, Text: counted(step.Faces)}
	}
	if throw, rolled := a.scene.ThrowOf(event); rolled {
		if event.After.Scores()[throw.Seat] > a.Goal {
			throw.Remark = scene.Line{Style: canvas.Red, Text: "Bust!"}
		}
		a.scene.Throw = throw
	}
	return 0
}

// counted shows dice that are already in the score beside them: "+4" would read
// as points still at stake.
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

func (a *altarsPresenter) Update() {
	details := a.scene.Position.Details()
	for seat, status := range details.Status {
		lane := &a.Lanes[seat]
		switch status {
		case altars.Stood:
			lane.Note = scene.Line{Style: canvas.Bold, Text: "stood"}
		case altars.Bust:
			lane.Note = scene.Line{Style: canvas.Red | canvas.Bold, Text: "BUST"}
			lane.Lost = true
		case altars.Hit:
			lane.Note = scene.Line{Style: canvas.Green | canvas.Bold, Text: "HIT!"}
		}
	}
	dice := "two dice"
	if details.Dice == 1 {
		dice = "one die"
	}
	a.scene.Summary = scene.Entry{Seat: scene.Nobody, Text: "Round " + strconv.Itoa(a.rounds+1) + ": " + dice}
}

func (a *altarsPresenter) Fatal(action engine.Action) bool {
	s := a.scene
	return action == engine.Roll && s.Seats[s.You].Score+6*s.Position.Details().Dice > a.Goal
}
