package pig

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/internal/testkit"
)

func house(goal, dice int) engine.Game {
	return testkit.Must(engine.Configure(Game{}, map[string]int{"goal": goal, "dice": dice}))
}

func TestKnownResultsOfHouseRules(t *testing.T) {
	for game, want := range map[engine.Game]float64{
		house(25, 1): 0.588109, house(50, 1): 0.546151, house(75, 1): 0.535514, house(50, 2): 0.537559, house(100, 2): 0.519559,
	} {
		if got := engine.Chance(game.Start(2), 0); math.Abs(got-want) > 1e-6 {
			t.Errorf("%v: got %.6f, want %.6f", game.Info().ID(), got, want)
		}
	}
}

func TestHouseOddsMatchAnIndependentSolver(t *testing.T) {
	file := testkit.Must(os.Open("../testdata/pig-house-odds.csv"))
	defer file.Close()
	for _, row := range testkit.Must(csv.NewReader(file).ReadAll())[1:] {
		var n []int
		for _, field := range row[:5] {
			n = append(n, testkit.Must(strconv.Atoi(field)))
		}
		got := engine.Weigh(testkit.Must(house(n[0], n[1]).Setup(n[2:], false)), 0).Value
		if math.Abs(got-testkit.Must(strconv.ParseFloat(row[5], 64))) > 1e-6 {
			t.Errorf("%v: got %.9f", row, got)
		}
	}
}

func TestAThrowOfTwoDice(t *testing.T) {
	for _, c := range []struct {
		faces, scores []int
		told          string
	}{
		{[]int{2, 3}, []int{30, 8}, "rolled 2 and 3, turn total 15"},
		{[]int{6, 1}, []int{30, 8}, "rolled 6 and 1 and lost the turn"},
		{[]int{1, 1}, []int{0, 8}, "rolled two 1s and lost the whole score"},
		{[]int{4, 6}, []int{50, 8}, "rolled 4 and 6 and reached 50"},
	} {
		left := c.faces
		p := testkit.Must(house(50, 2).Setup([]int{30, 8, 10}, false))
		p = p.Play([]engine.Move{{Action: engine.Roll}}, func(int) (face int) { face, left = left[0], left[1:]; return face })
		if told := p.Tell(engine.Step{Action: engine.Roll, Faces: c.faces}); told != c.told || !slices.Equal(p.Scores(), c.scores) {
			t.Errorf("%v: %q, with the scores %v", c.faces, told, p.Scores())
		}
	}
}

func BenchmarkSolveTwoDice(b *testing.B) {
	for b.Loop() {
		solveTwoDice(Goal)
	}
}
