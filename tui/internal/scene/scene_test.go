package scene

import (
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/farkle"
)

func TestDiceNotYetThrownBelongToWhoeverStarts(t *testing.T) {
	for _, test := range []struct {
		game      engine.Game
		you, want int
	}{{farkle.Game{}, 1, 0}, {farkle.Game{}, -1, 0}, {altars.Game{}, 1, 1}, {altars.Game{}, -1, 0}} {
		if seat := New(test.game, 2, test.you).Dice().Seat; seat != test.want {
			t.Errorf("%s from seat %d: the dice are seat %d's, not %d's", test.game.Info().Name, test.you, seat, test.want)
		}
	}
}
