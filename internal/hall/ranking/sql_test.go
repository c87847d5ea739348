package ranking

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/stats"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
)

func TestSQL(t *testing.T) {
	dbtest.Each(t, map[string]func(*testing.T, db.DB){
		"the sweep":         testTheSweepFindsNothingOnEmptyBoards,
		"tallies and pairs": testTalliesAndPairs,
		"ranks":             testRanks,
		"deleting a player": testDeletePlayer,
	})
}

func testTalliesAndPairs(t *testing.T, s db.DB) {
	dbtest.AddPlayers(t, s, "a", "b")
	key := TallyKey{Player: "a", Game: "pig", Bot: true, Scope: "vs/easy"}
	testkit.Equal(t, testkit.Must(readTally(s, key)), Tally{TallyKey: key})
	tally := Tally{TallyKey: key, Played: 7, Wins: 6, Conceded: 5, Rated: 4, Judged: 3, Decisions: 2, Cost: 1.0 / 3, Alone: 8, Best: 212}
	var counts []int
	dbtest.Change(t, s, func(tx *db.Tx) []error {
		for _, day := range []string{"monday", "monday", "monday", "tuesday", "tuesday"} {
			counts = append(counts, testkit.Must(addPair(tx, Pair{A: "a", B: "b", Day: day, Games: 1})))
		}
		return []error{
			putTally(tx, Tally{TallyKey: key}), putTally(tx, tally),
			putTally(tx, Tally{TallyKey: TallyKey{Player: "a", Game: "pig", Scope: "board/all"}}),
		}
	})
	testkit.Equal(t, counts, []int{1, 2, 3, 1, 2})
	testkit.Equal(t, testkit.Must(readTally(s, key)), tally)
	testkit.Equal(t, testkit.Must(TalliesOf(s, "a", "vs/")), []Tally{tally})
	testkit.Equal(t, len(testkit.Must(TalliesOf(s, "a", ""))), 2)

	dbtest.Change(t, s, func(tx *db.Tx) []error {
		testkit.Equal(t, testkit.Must(takePairs(tx, "b", 5)), []Pair{{A: "a", B: "b", Day: "tuesday", Games: 2}})
		testkit.Equal(t, testkit.Must(takeTallies(tx, "a", "vs/", 5)), []Tally{tally})
		return nil
	})
	testkit.Equal(t, len(testkit.Must(TalliesOf(s, "a", ""))), 1)
}

// testRanks compares two boards with a plain sort, through random changes.
func testRanks(t *testing.T, s db.DB) {
	players := []string{"a", "B", "c", "D", "e", "F"}
	dbtest.AddPlayers(t, s, players...)
	random := rand.New(rand.NewPCG(1, 2))
	boards := map[string]map[string]place{"x": {}, "y": {}}
	for range 120 {
		board, id := []string{"x", "y"}[random.IntN(2)], players[random.IntN(len(players))]
		testkit.Check(t, s.Update(func(tx *db.Tx) error {
			switch random.IntN(10) {
			case 0:
				delete(boards[board], id)
				return deletePlace(tx, board, id)
			case 1:
				delete(boards["x"], id)
				delete(boards["y"], id)
				return testkit.ErrorOf(deleteSomePlaces(tx, id, 2))
			}
			boards[board][id] = place{Board: board, Player: id, Score: random.Int64N(4) - 2, Played: random.IntN(2), Wins: random.IntN(9)}
			return putPlace(tx, boards[board][id])
		}))
		want := slices.SortedFunc(maps.Values(boards[board]), func(a, b place) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Played, b.Played), cmp.Compare(a.Player, b.Player))
		})
		for i, row := range want {
			want[i].Name = "Name " + row.Player
			want[i].Rank = 1 + slices.IndexFunc(want, func(s place) bool { return s.Score == row.Score })
			testkit.Equal(t, testkit.Must(readPlace(s, board, row.Player)), want[i])
		}
		testkit.Equal(t, testkit.Must(topPlaces(s, board, 4)), want[:min(4, len(want))])
	}
	testkit.ErrorIs(t, testkit.ErrorOf(readPlace(s, "z", "a")), fault.ErrMissing)
}

func testDeletePlayer(t *testing.T, s db.DB) {
	dbtest.AddPlayers(t, s, "a", "b", "c")
	dbtest.Change(t, s, func(tx *db.Tx) (errs []error) {
		for i, id := range []string{"a", "b", "c"} {
			errs = append(errs,
				putTally(tx, Tally{TallyKey: TallyKey{Player: id, Game: "pig", Bot: true, Scope: "vs/easy"}, Played: 3}),
				putRating(tx, Rating{Player: id, Game: "pig", Rating: stats.NewRating(), Updated: dbtest.At(i)}),
				putPlace(tx, place{Board: "pig", Player: id, Score: int64(i) << 40, Played: 3}))
		}
		return append(errs,
			testkit.ErrorOf(addPair(tx, Pair{A: "a", B: "b", Day: "monday", Games: 1})),
			testkit.ErrorOf(addPair(tx, Pair{A: "b", B: "c", Day: "monday", Games: 1})))
	})
	testkit.Equal(t, testkit.Must(RatingsOf(s, "c")), []Rating{{Player: "c", Game: "pig", Rating: stats.NewRating(), Updated: dbtest.At(2)}})
	dbtest.Change(t, s, func(tx *db.Tx) []error {
		return []error{testkit.ErrorOf(deleteSomePlaces(tx, "c", 9)), tx.Exec(`DELETE FROM players WHERE id = 'c'`)}
	})
	for table, left := range map[string]int{"tallies": 2, "ratings": 2, "standings": 2, "score_counts": 2, "pairs": 1} {
		testkit.Want(t, table, testkit.Must(db.Value[int](s, `SELECT COUNT(*) FROM `+table)), left)
	}
	testkit.Equal(t, testkit.Must(readPlace(s, "pig", "b")).Rank, 1)
}

func testTheSweepFindsNothingOnEmptyBoards(t *testing.T, s db.DB) {
	testkit.Equal(t, len(testkit.Must(misplacedRatings(s, "pig", false, time.Now()))), 0)
}

func TestTheFirstReleasesBoardIsReadByIndex(t *testing.T) {
	s := dbtest.Indexed(t, dbtest.Restored(t, "../../db/testdata/schema-1.tar.gz"))
	testkit.Equal(t, testkit.Must(readPlace(s, "pig", "a")).Rank, 3)
	testkit.Check(t, testkit.ErrorOf(topPlaces(s, "pig", 10)), testkit.ErrorOf(TalliesOf(s, "a", "vs/")),
		testkit.ErrorOf(misplacedRatings(s, "pig", false, time.Now())))
}

// BenchmarkScale shows what a tenfold larger board costs a player. Its scores range as widely as ratings do.
func BenchmarkScale(b *testing.B) {
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprintf("players=%d", players), func(b *testing.B) {
			s := dbtest.Open(b, db.Options{Dir: b.TempDir()})
			dbtest.Change(b, s, func(tx *db.Tx) []error {
				return []error{
					tx.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $1)
						INSERT INTO players (id, name, name_key, folded, created, prefs, hidden)
						SELECT 'p' || i, 'player-' || i, 'player' || i, 'player-' || i, i, '{}', 0 FROM n`, players),
					tx.Exec(`INSERT INTO standings (player, board, score, played, wins)
						SELECT id, 'board', 1000 + created * 7919 % 1000, 10, 5 FROM players`),
					tx.Exec(`INSERT INTO score_counts (board, score, players) SELECT board, score, COUNT(*) FROM standings GROUP BY board, score`),
				}
			})
			b.Run("top", func(b *testing.B) {
				for b.Loop() {
					testkit.Must(topPlaces(s, "board", 10))
				}
			})
			b.Run("rank", func(b *testing.B) {
				random := rand.New(rand.NewPCG(1, 2))
				for b.Loop() {
					testkit.Must(readPlace(s, "board", fmt.Sprint("p", random.IntN(players))))
				}
			})
		})
	}
}
