package presenter

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/tui/internal/canvas"
	"arcade.example/arcade/tui/internal/scene"
)

// diceRace is most of a presenter, for a race with one or two dice and nothing to select.
type diceRace struct {
	scene *scene.Scene
	scene.Race
}

func newDiceRace(s *scene.Scene, goal, dice int) diceRace {
	s.Throw.Faces = make([]int, dice)
	return diceRace{s, s.NewRace(goal)}
}

func (r *diceRace) Draw(c *canvas.Canvas) {
	r.DrawScores(c)
	r.scene.DrawDiceAndCaption(c)
	r.scene.DrawLog(c)
}

func (r *diceRace) DrawScores(c *canvas.Canvas) { r.scene.DrawRace(c, r.Race) }

func (*diceRace) Keys() []Key { return nil }

func (*diceRace) Press(string) {}

func (*diceRace) Action(control engine.Control) (engine.Action, string) { return control.Verb, "" }
