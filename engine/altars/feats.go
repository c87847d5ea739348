package altars

import "arcade.example/arcade/engine"

// Feats implements engine.Awarder.
func (Game) Feats() []engine.Feat {
	return []engine.Feat{{
		Name: "exactly-39", Title: "Exactly 39", How: "Reach exactly 39 in Altars.",
		Done: func(_ engine.Position, step engine.Step, after engine.Position) bool {
			return after.Scores()[step.Seat] == Goal
		},
	}}
}
