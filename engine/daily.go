package engine

import (
	"errors"

	"arcade.example/arcade/engine/dice"
)

var errDailyCut = errors.New("a daily game's dice cannot be cut")

// NewDaily starts a game with one seat, in which everyone with that seed gets the
// same dice for the same throw of the same turn. A move that throws none ends a turn.
func NewDaily(game Game, seed dice.Seed) (Match, error) {
	m, err := NewMatch(game, 1, seed)
	m.daily = &dailyDice{seed: seed}
	return m, err
}

// dailyDice is the throw that is next. Copies of a match share it, so it never changes.
type dailyDice struct {
	seed        dice.Seed
	turn, throw int
}

func (d dailyDice) after(step Step) *dailyDice {
	if d.throw++; len(step.Faces) == 0 {
		d.turn, d.throw = d.turn+1, 0
	}
	return &d
}
