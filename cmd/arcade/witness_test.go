package main

import (
	"fmt"
	"slices"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/record"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

// witness is a player who remembers what the arcade has shown them, and holds
// it to that after a crash, a restore or a full disk.
type witness struct {
	label, game string

	stream *arcadetest.Stream
	state  arcadetest.Event // the decision that was open on sitting down
	steps  []engine.Step    // of that match
	over   bool

	played, wins int
}

// sit starts or resumes a match.
func (w *witness) sit(client *arcadetest.Client) {
	w.stream = client.Stream(w.game + " --json")
	w.state = w.stream.Decision()
	w.steps, w.over = w.stored(client).Steps, false
}

func (w *witness) stored(client *arcadetest.Client) (match record.Record) {
	client.JSON("record "+w.state.Match+" --json", &match)
	return match
}

// play moves flat out, calling shown after each step, until the match is over,
// the arcade answers with an error, or the connection dies. It returns the last event.
func (w *witness) play(shown func()) arcadetest.Event {
	for event, alive := w.state, true; alive; event, alive = w.stream.TryNext() {
		switch {
		case event.Type == "step":
			w.steps = append(w.steps, engine.Step{Seat: event.Seat, Action: engine.Action(event.Action), Faces: event.Faces})
			shown()
		case event.Type == "over", event.Type == "error":
			w.over = event.Type == "over"
			return event
		case len(event.Legal) > 0:
			_, _ = fmt.Fprintln(w.stream.Input(), arcadetest.Sensible(event)) // a dead server ends the next read
		}
	}
	return arcadetest.Event{}
}

// audit checks that every step shown is stored, and that each finished match
// counts once. Call it once after each sit.
func (w *witness) audit(t *testing.T, client *arcadetest.Client) {
	t.Helper()
	match := w.stored(client)
	same := func(a, b engine.Step) bool {
		return a.Seat == b.Seat && a.Action == b.Action && slices.Equal(a.Faces, b.Faces)
	}
	if len(match.Steps) < len(w.steps) || !slices.EqualFunc(w.steps, match.Steps[:len(w.steps)], same) {
		t.Fatalf("%s was shown\n%v\nbut the arcade has\n%v", w.label, w.steps, match.Steps)
	}
	if w.over || match.Seed != "" {
		if err := match.Verify(); err != nil {
			t.Fatalf("%s's finished match: %v", w.label, err)
		}
		w.played++
		if slices.Equal(match.Winners, []int{*w.state.You}) {
			w.wins++
		}
	}
	if tally := me(client).Games[w.game]; tally.Played != w.played || tally.Wins != w.wins {
		t.Fatalf("%s has won %d of %d, but the arcade says %+v", w.label, w.wins, w.played, tally)
	}
}
