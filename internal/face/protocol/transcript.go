package protocol

import (
	"bytes"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
)

// Local describes a match that is played with no hall.
type Local struct {
	Match string
	Info  engine.Info
	Seed  dice.Seed
	Seats []match.SeatView
}

// Transcript writes one seat's lines of a Local match, as the JSON face would.
type Transcript struct {
	out  *bytes.Buffer
	seed dice.Seed
	// next has the fields that every state shares, and the seats until they are told.
	next stateLine
}

// NewTranscript returns a transcript that adds its lines to out.
func NewTranscript(out *bytes.Buffer, local Local, you int) *Transcript {
	return &Transcript{out: out, seed: local.Seed, next: stateLine{
		Type: "state", Match: local.Match, Game: local.Info.Name, Options: local.Info.HouseRules(),
		You: &you, Commitment: local.Seed.Commitment(), Seats: local.Seats,
	}}
}

// State writes the position. With any legal moves, it asks for one.
func (t *Transcript) State(play engine.Match, legal []engine.Action) {
	t.next.Scores, t.next.Details = play.Position().Scores(), play.Position().Details()
	t.next.Legal, t.next.Decision = append([]engine.Action{}, legal...), play.Decision()
	writeLine(t.out, &t.next)
	t.next.Seats = nil
}

// Steps writes an event.
func (t *Transcript) Steps(event engine.Event) {
	for _, step := range event.Steps {
		if step.Seat != *t.next.You {
			step.Text = ""
		}
		writeLine(t.out, stepLine{"step", step})
	}
}

// Refuse writes an error.
func (t *Transcript) Refuse(code fault.Code, message string) {
	writeLine(t.out, errorLine{"error", code, message})
}

// Over writes the last line. A match that was stopped has no winners.
func (t *Transcript) Over(play engine.Match, note string) {
	winners, _ := play.Position().Result()
	ruling := match.RuledUnrated
	if play.TooLong() {
		ruling = match.RuledTooLong
	}
	writeLine(t.out, overLine{
		Type: "over", Match: t.next.Match, Scores: play.Position().Scores(), Winners: append([]int{}, winners...),
		Seed: t.seed.String(), Ruling: ruling, Note: note,
	})
}
