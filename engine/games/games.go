// Package games is the list of games.
package games

import (
	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
)

// All lists every game, in the order of the menu.
func All() []engine.Game {
	return []engine.Game{
		pig.Game{},
		altars.Game{},
	}
}

// Find returns the game of that name.
func Find(name string) (engine.Game, bool) {
	for _, game := range All() {
		if game.Info().Name == name {
			return game, true
		}
	}
	return nil, false
}

// Solve computes every game's perfect play now, rather than at first use.
func Solve() {
	for _, game := range All() {
		engine.Chance(game.Start(2), 0)
	}
}
