package words

import (
	"testing"

	"arcade.example/arcade/engine/games"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
)

func TestAProfileTellsATimeoutFromAResignation(t *testing.T) {
	m := match.Summary{Game: "pig", Seats: []match.SeatView{{Name: "Ann"}, {Name: "Bob", Resigned: true}}, Scores: []int{0, 9}, Winners: []int{0}}
	testkit.Equal(t, Met(games.Catalog(), m), "won Pig by resignation against Bob")
	m.Seats[1].TimedOut = true
	testkit.Equal(t, Met(games.Catalog(), m), "won Pig on time against Bob")
	m.You = 1
	testkit.Equal(t, Met(games.Catalog(), m), "lost Pig on time against Ann")
}
