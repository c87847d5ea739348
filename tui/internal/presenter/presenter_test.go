package presenter

import (
	"slices"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/tui/internal/scene"
)

// table is a scene with its presenter.
type table struct {
	*scene.Scene
	presenter Presenter
}

func newTable(game engine.Game, you int) table {
	s := scene.New(game, 2, you)
	return table{s, For(s)}
}

// play applies one decision. Each seat that rolls throws the given faces.
func play(b table, faces []int, moves ...engine.Move) {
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
	Show(b.presenter, b.Scene, event)
}

func TestPigIsToldATurnAtATime(t *testing.T) {
	b := newTable(pig.Game{}, 0)
	lanes := b.presenter.(*pigPresenter).Lanes
	for _, face := range []int{4, 6, 5} {
		play(b, []int{face}, engine.Move{Action: engine.Roll})
	}
	if b.Summary.Text != "This turn: 4 + 6 + 5 = 15" || lanes[0].AtStake != 15 {
		t.Errorf("in mid-turn: %+v", b)
	}
	play(b, nil, engine.Move{Action: engine.Hold, Timeout: true})
	for _, face := range []int{5, 1} {
		play(b, []int{face}, engine.Move{Seat: 1, Action: engine.Roll})
	}
	want := []scene.Entry{{Seat: 0, Text: "rolled 4 6 5 and held on 15 (out of time)."}, {Seat: 1, Text: "rolled 5 1 and lost the turn."}}
	if !slices.Equal(b.Log, want) || b.Seats[0].Score != 15 || lanes[1].AtStake != 0 || b.Throw.Remark.Text == "" {
		t.Errorf("after two turns: %+v", b)
	}
}

func TestALongPigTurnKeepsItsSumShort(t *testing.T) {
	b := newTable(pig.Game{}, 0)
	for range 20 {
		play(b, []int{2}, engine.Move{Action: engine.Roll})
	}
	if want := "This turn: … + 2 + 2 + 2 + 2 + 2 + 2 + 2 = 40"; b.Summary.Text != want {
		t.Errorf("got %q, want %q", b.Summary.Text, want)
	}
}

func TestAltarsShowsTheViewersDiceAndEachFate(t *testing.T) {
	b := newTable(altars.Game{}, 1)
	lanes := b.presenter.(*altarsPresenter).Lanes
	for range 3 {
		play(b, []int{6, 6}, engine.Move{Action: engine.Roll}, engine.Move{Seat: 1, Action: engine.Roll})
	}
	if b.Throw.Seat != 1 || lanes[1].Note.Text != "(6+6)" || b.Summary.Text != "Round 4: one die" || !b.presenter.Fatal(engine.Roll) {
		t.Errorf("on 36 each: %+v", b)
	}
	play(b, []int{4}, engine.Move{Action: engine.Stand}, engine.Move{Seat: 1, Action: engine.Roll})
	if lanes[0].Note.Text != "stood" || lanes[1].Note.Text != "BUST" || len(b.Log) != 8 {
		t.Errorf("at the end: %+v", b)
	}
}

func TestTwoOnesLoseTheWholeScore(t *testing.T) {
	b := newTable(pig.Game{}.With("dice", 2).(engine.Configurable).With("goal", 50), 0)
	race := b.presenter.(*pigPresenter).Race
	roll := engine.Move{Action: engine.Roll}
	play(b, []int{3, 4}, roll)
	play(b, []int{6, 5}, roll)
	if b.Summary.Text != "This turn: 7 + 11 = 18" || race.Goal != 50 {
		t.Errorf("in mid-turn: %+v", b.Scene)
	}
	play(b, nil, engine.Move{Action: engine.Hold})
	play(b, []int{5, 1}, engine.Move{Seat: 1, Action: engine.Roll})
	play(b, []int{1, 1}, roll)
	want := []scene.Entry{
		{Seat: 0, Text: "rolled 3+4 6+5 and held on 18."},
		{Seat: 1, Text: "rolled 5+1 and lost the turn."},
		{Seat: 0, Text: "rolled 1+1 and lost all 18 points."},
	}
	if !slices.Equal(b.Log, want) || race.Lanes[0].Note.Text != "-18" {
		t.Errorf("after two 1s: %+v", b.Scene)
	}
}
