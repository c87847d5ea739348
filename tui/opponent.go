package tui

import (
	"slices"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/hall/table"
)

// alone is offered beside the computer's levels, by a game that plays with one seat.
const alone engine.Level = "alone"

// opponents lists the choices for a solo game.
func opponents(info engine.Info) []engine.Level {
	if info.Alone {
		return append(info.Levels(), alone)
	}
	return info.Levels()
}

// offered returns the wanted opponent, or the usual one for a game that lacks it.
func offered(choices []engine.Level, wanted engine.Level) engine.Level {
	return pick(slices.Contains(choices, wanted), wanted, engine.Classic)
}

// habit says in a line how an opponent plays.
func habit(habits map[engine.Level]string, opponent engine.Level) string {
	if opponent == alone {
		return "No opponent: play for your best score."
	}
	return habits[opponent]
}

// openSolo starts or resumes a solo game.
func (m *Model) openSolo(game engine.Game, opponent engine.Level) (*table.Handle, error) {
	if opponent == alone {
		return m.visit.Tables.Alone(game)
	}
	return m.visit.Tables.Solo(game, opponent)
}
