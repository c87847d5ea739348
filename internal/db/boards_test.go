package db

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/testkit"
)

// testRanks compares two boards with a plain sort, through random changes.
func testRanks(t *testing.T, s *Store) {
	players := []string{"a", "B", "c", "D", "e", "F"}
	addPlayers(t, s, players...)
	random := rand.New(rand.NewPCG(1, 2))
	boards := map[string]map[string]ranking.Standing{"x": {}, "y": {}}
	for range 120 {
		board, id := []string{"x", "y"}[random.IntN(2)], players[random.IntN(len(players))]
		testkit.Check(t, s.Update(func(tx hall.Tx) error {
			switch random.IntN(10) {
			case 0:
				delete(boards[board], id)
				return tx.DeleteStanding(board, id)
			case 1:
				delete(boards["x"], id)
				delete(boards["y"], id)
				return testkit.ErrorOf(tx.DeleteStandings(id, 2))
			}
			boards[board][id] = ranking.Standing{Board: board, Player: id, Score: random.Int64N(4) - 2, Played: random.IntN(2), Wins: random.IntN(9)}
			return tx.PutStanding(boards[board][id])
		}))
		want := slices.SortedFunc(maps.Values(boards[board]), func(a, b ranking.Standing) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Played, b.Played), cmp.Compare(a.Player, b.Player))
		})
		for i, row := range want {
			want[i].Name = player(row.Player).Name
			want[i].Rank = 1 + slices.IndexFunc(want, func(s ranking.Standing) bool { return s.Score == row.Score })
			testkit.Equal(t, testkit.Must(s.Standing(board, row.Player)), want[i])
		}
		testkit.Equal(t, testkit.Must(s.Top(board, 4)), want[:min(4, len(want))])
	}
	testkit.ErrorIs(t, testkit.ErrorOf(s.Standing("z", "a")), fault.ErrMissing)
}
