package farkle

import "arcade.example/arcade/engine"

// Feats implements engine.Awarder.
func (Game) Feats() []engine.Feat {
	return []engine.Feat{{
		Name: "hot-dice", Title: "Hot dice", How: "Score with all six dice in Farkle, and roll again.",
		Done: func(before engine.Position, step engine.Step, _ engine.Position) bool {
			return !before.(position).opening() && len(step.Faces) == 6
		},
	}, {
		Name: "big-bank", Title: "Big bank", How: "Bank 2,000 points in one turn of Farkle.",
		Done: func(before engine.Position, step engine.Step, after engine.Position) bool {
			return after.Scores()[step.Seat]-before.Scores()[step.Seat] >= 2000
		},
	}}
}
