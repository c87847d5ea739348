package board

import (
	"slices"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/engine/pig"
)

// play applies one decision. Each seat that rolls throws the given faces.
func play(b *Board, faces []int, moves ...engine.Move) {
	var event engine.Event
	for _, move := range moves {
		step := engine.Step{Seat: move.Seat, Action: move.Action, Timeout: move.Timeout}
		if move.Action == engine.Roll {
			step.Faces = faces
		}
		event.Steps = append(event.Steps, step)
	}
	thrown := -1
	event.After = b.Position.Play(moves, func(int) int {
		thrown++
		return faces[thrown%len(faces)]
	})
	b.Apply(event)
}

func TestEveryGameHasABoard(t *testing.T) {
	for _, game := range games.All() {
		if b := New(game, engine.MaxSeats, -1); b.Goal == 0 || len(b.Throw.Faces) == 0 {
			t.Errorf("%s opens with %+v", game.Info().Name, b)
		}
	}
}

func TestPigIsToldATurnAtATime(t *testing.T) {
	b := New(pig.Game{}, 2, 0)
	for _, face := range []int{4, 6, 5} {
		play(b, []int{face}, engine.Move{Action: engine.Roll})
	}
	if b.Summary.Text != "This turn: 4 + 6 + 5 = 15" || b.Lanes[0].AtStake != 15 {
		t.Errorf("in mid-turn: %+v", b)
	}
	play(b, nil, engine.Move{Action: engine.Hold, Timeout: true})
	for _, face := range []int{5, 1} {
		play(b, []int{face}, engine.Move{Seat: 1, Action: engine.Roll})
	}
	want := []Entry{{0, "rolled 4 6 5 and held on 15 (out of time)."}, {1, "rolled 5 1 and lost the turn."}}
	if !slices.Equal(b.Log, want) || b.Lanes[0].Score != 15 || b.Lanes[1].AtStake != 0 || b.Throw.Blow == "" {
		t.Errorf("after two turns: %+v", b)
	}
}

func TestALongPigTurnKeepsItsSumShort(t *testing.T) {
	b := New(pig.Game{}, 2, 0)
	for range 20 {
		play(b, []int{2}, engine.Move{Action: engine.Roll})
	}
	if want := "This turn: … + 2 + 2 + 2 + 2 + 2 + 2 + 2 = 40"; b.Summary.Text != want {
		t.Errorf("got %q, want %q", b.Summary.Text, want)
	}
}

func TestAltarsShowsTheViewersDiceAndEachFate(t *testing.T) {
	b := New(altars.Game{}, 2, 1)
	for range 3 {
		play(b, []int{6, 6}, engine.Move{Action: engine.Roll}, engine.Move{Seat: 1, Action: engine.Roll})
	}
	if b.Throw.Seat != 1 || b.Lanes[1].Note != "(6+6)" || b.Summary.Text != "Round 4: one die" || !b.Fatal(1) {
		t.Errorf("on 36 each: %+v", b)
	}
	play(b, []int{4}, engine.Move{Action: engine.Stand}, engine.Move{Seat: 1, Action: engine.Roll})
	if b.Lanes[0].Note != "stood" || b.Lanes[1].Note != "BUST" || len(b.Log) != logLength {
		t.Errorf("at the end: %+v", b)
	}
}
