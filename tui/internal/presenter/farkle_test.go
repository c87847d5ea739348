package presenter

import (
	"slices"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/farkle"
	"arcade.example/arcade/tui/internal/scene"
)

// playFarkle makes a seat's move, which throws some faces.
func playFarkle(b table, seat int, action engine.Action, faces string) {
	step, left := engine.Step{Seat: seat, Action: action, Faces: facesIn(faces)}, facesIn(faces)
	after := b.Position.Play([]engine.Move{{Seat: seat, Action: action}}, func(int) (face int) {
		face, left = left[0], left[1:]
		return face
	})
	Show(b.presenter, b.Scene, engine.Event{Steps: []engine.Step{step}, After: after})
}

func TestFarkleIsToldATurnAtATime(t *testing.T) {
	b := newTable(farkle.Game{}, 1)
	p := b.presenter.(*farklePresenter)
	playFarkle(b, 0, "roll", "631253")
	playFarkle(b, 0, "roll 15", "2225")
	if b.Throw.Remark.Style != hotDiceColour || !slices.Equal(p.tray.Locked, []int{1, 5}) || p.Lanes[0].AtStake != 150 || p.Keys() != nil {
		t.Errorf("with hot dice: %+v", p)
	}
	playFarkle(b, 0, "roll 2225", "223346")
	if b.Throw.Remark.Text != "Farkle! 400 points lost." || p.tray.Locked != nil || p.Lanes[0].Note.Text != "farkle" {
		t.Errorf("after a farkle: %+v", p)
	}
	playFarkle(b, 1, "roll", "444236")
	playFarkle(b, 1, "hold 444", "")
	playFarkle(b, 0, "roll", "111112")
	want := []scene.Entry{
		{Seat: 0, Text: "kept 1 5 + 2 2 2 5 and farkled on 2 2 3 3 4 6, losing 400."},
		{Seat: 1, Text: "kept 4 4 4 and banked 400."},
		{Seat: 0, Text: "rolled 1 1 1 1 1 2 to reach 4000."},
	}
	if !slices.Equal(b.Log, want) {
		t.Errorf("got %+v", b.Log)
	}
}

func TestKeptFarkleDiceAreAddedUp(t *testing.T) {
	for kept, want := range map[string]string{
		"5": "(a 5 = 50)", "114444": "(two 1s = 200, four 4s = 800)", "222222": "(six 2s = 1600)",
		"112255": "(three pairs)", "123456": "(one of each face)",
	} {
		if got := farkleSum(kept); got != want {
			t.Errorf("%s: got %q, want %q", kept, got, want)
		}
	}
}

func TestAResignationEndsAFarkleTurn(t *testing.T) {
	s := scene.New(farkle.Game{}, 3, 0)
	b := table{s, For(s)}
	playFarkle(b, 0, "roll", "123356")
	playFarkle(b, 0, "roll 1", "52346")
	Show(b.presenter, s, engine.Event{Steps: []engine.Step{{Action: engine.Resign}}, After: s.Position.Resign(0)})
	playFarkle(b, 1, "roll", "123346")
	playFarkle(b, 1, "hold 1", "")
	if got := s.Log[1].Text; got != "kept 1 and banked 100." || b.presenter.(*farklePresenter).Lanes[0].AtStake != 0 {
		t.Errorf("got %q, and %+v", got, b.presenter)
	}
}
