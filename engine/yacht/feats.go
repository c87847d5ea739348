package yacht

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/yachtcard"
)

// Feats implements engine.Awarder.
func (Game) Feats() []engine.Feat {
	onCard := func(has func(yachtcard.Card) bool) func(engine.Position, engine.Step, engine.Position) bool {
		return func(_ engine.Position, step engine.Step, after engine.Position) bool {
			return has(after.(position).cards[step.Seat])
		}
	}
	return []engine.Feat{{
		Name: "yacht", Title: "Yacht!", How: "Score five alike in Yacht's last box.",
		Done: onCard(func(c yachtcard.Card) bool { return c.Points(yachtcard.Yacht) > 0 }),
	}, {
		Name: "upper-deck", Title: "Upper deck", How: "Earn Yacht's bonus, for 63 in the upper boxes.",
		Done: onCard(func(c yachtcard.Card) bool { return c.Upper() >= yachtcard.BonusAt }),
	}, {
		Name: "admiral", Title: "Admiral", How: "Score 250 in a game of Yacht.",
		Done: onCard(func(c yachtcard.Card) bool { return c.Total() >= 250 }),
	}}
}
