package stored

import (
	"testing"

	"pgregory.net/rapid"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
)

func TestAnyActionIsStoredWhole(t *testing.T) {
	actions := rapid.OneOf(rapid.StringN(1, -1, -1), rapid.SampledFrom([]string{"r", "roll", "roll 15", "7", "resigning", `"`, "a!\n\x00"}))
	rapid.Check(t, func(r *rapid.T) {
		action := engine.Action(actions.Draw(r, "action"))
		steps := []engine.Step{{Seat: 1, Action: action, Faces: []int{1, 6}, Timeout: true}, {Action: action}, {Action: engine.Cut, Text: `1 "x"!`}}
		log := encodeLog([]engine.Event{{Steps: steps}})
		testkit.Equal(t, db.Text(log), log)
		testkit.Equal(t, testkit.Must(decodeLog(log)), steps)

		seats, read := []match.Seat{{Choice: action, Misses: 2}, {}, {Choice: action}}, make([]match.Seat, 3)
		testkit.Check(t, decodePending(encodePending(seats), read))
		testkit.Equal(t, read, seats)
	})
}
