package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/dice"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/testkit"
)

func countingSeed() (seed dice.Seed) {
	for i := range seed {
		seed[i] = byte(i)
	}
	return seed
}

func TestDailyDiceAreTheDocumentedHMAC(t *testing.T) {
	// From Python's hmac, with the key bytes(range(32)).
	for turn, throws := range map[int][3][5]int{
		0:  {{1, 5, 5, 5, 4}, {5, 3, 4, 6, 1}, {4, 6, 4, 3, 3}},
		1:  {{6, 5, 6, 3, 6}, {5, 3, 5, 4, 1}, {6, 3, 1, 6, 5}},
		11: {{3, 4, 6, 1, 3}, {6, 6, 3, 4, 3}, {4, 2, 1, 4, 4}},
	} {
		for throw, faces := range throws {
			for i, want := range faces {
				if got := countingSeed().Daily(turn, throw, i); got != want {
					t.Errorf("turn %d, throw %d, die %d is %d, want %d", turn, throw, i, got, want)
				}
			}
		}
	}
}

func TestNoChoiceShiftsALaterDailyDie(t *testing.T) {
	seed, random := countingSeed(), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		m := testkit.Must(engine.NewDaily(yacht.Game{}, seed))
		turn, throw := 0, 0
		for len(m.Asked()) > 0 {
			legal := m.Position().Legal(0)
			// A copy that is played and dropped, as after a failed commit, must leave no trace.
			testkit.Must(m.Play(engine.Move{Action: legal[0]}))
			m = testkit.Must(m.Play(engine.Move{Action: legal[random.IntN(len(legal))]}))
			step := m.Events(m.Len() - 1)[0].Steps[0]
			if verb, _ := step.Action.Split(); verb == "score" {
				turn, throw = turn+1, 0
				continue
			}
			var want []int
			for i := range step.Faces {
				want = append(want, seed.Daily(turn, throw, i))
			}
			if len(want) == 0 || !slices.Equal(step.Faces, want) {
				t.Fatalf("turn %d, throw %d: %s threw %v, want %v", turn, throw, step.Action, step.Faces, want)
			}
			throw++
		}
		testkit.Want(t, "turns", turn, 12)
	}
}

func TestADailyCannotBeCut(t *testing.T) {
	_, err := testkit.Must(engine.NewDaily(yacht.Game{}, countingSeed())).Cut(0, "luck")
	testkit.ErrorContains(t, err, "cannot be cut")
}
