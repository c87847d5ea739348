package pig

import "arcade.example/arcade/engine"

// Feats implements engine.Awarder.
func (Game) Feats() []engine.Feat {
	return []engine.Feat{{
		Name: "whole-hog", Title: "Whole hog", How: "Bank 50 points in one turn of Pig.",
		Done: func(before engine.Position, step engine.Step, after engine.Position) bool {
			return after.Scores()[step.Seat]-before.Scores()[step.Seat] >= 50
		},
	}}
}
