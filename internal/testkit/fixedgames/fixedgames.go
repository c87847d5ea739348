// Package fixedgames is the catalog of tests that count menu rows or name the
// games, so that a new built-in game breaks none of them.
package fixedgames

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/testkit"
)

// With returns a catalog of Pig, Altars and any more.
func With(more ...engine.Game) *engine.Catalog {
	return testkit.Must(engine.NewCatalog(append([]engine.Game{pig.Game{}, altars.Game{}}, more...)...))
}

// All lists Pig and Altars.
func All() []engine.Game { return With().Games() }
