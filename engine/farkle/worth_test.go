package farkle

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"arcade.example/arcade/engine"
)

func pose(t testing.TB, goal int, args string) engine.Position {
	t.Helper()
	p, err := Game{}.With("goal", goal).(Game).Pose(strings.Fields(args), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheFirstPlayersChance(t *testing.T) {
	for goal, want := range map[int]float64{2000: 0.576698, 4000: 0.554915, 10000: 0.535037} {
		if got := engine.Chance(pose(t, goal, "0 0"), 0); math.Abs(got-want) > 1e-6 {
			t.Errorf("to %d: got %.6f, want %.6f", goal, got, want)
		}
	}
}

func TestOddsAgreeWithAnIndependentSolver(t *testing.T) {
	text, err := os.ReadFile("testdata/odds.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		goal, _ := strconv.Atoi(row[0])
		want, _ := strconv.ParseFloat(row[5], 64)
		if got := engine.Weigh(pose(t, goal, strings.Join(row[1:5], " ")), 0).Value; math.Abs(got-want) > 1e-8 {
			t.Errorf("%v: got %.9f", row, got)
		}
	}
}

// A record is verified on other machines and by later releases, which must choose as this one does.
func TestWorthsAreTheSameToTheLastBit(t *testing.T) {
	var bits []byte
	for _, args := range []string{"0 0 0 111255", "7550 9050 750 11346", "350 6000 1200 155"} {
		for _, worth := range pose(t, highestGoal, args).(engine.Weigher).Worths(0) {
			bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(worth))
		}
	}
	const want = "bc27451524263c35"
	if got := fmt.Sprintf("%.8x", sha256.Sum256(append(bits, solved...))); got != want {
		t.Errorf("the worths and the table hash to %s, not %s: such a change needs a new version of the rules", got, want)
	}
}

func TestSeatsThatNeverBankWorkOutTwoTurns(t *testing.T) {
	for mine := 1; mine <= 2*len(recent); mine++ {
		first, second := turnFrom(mine, 1), turnFrom(1, mine)
		if turnFrom(mine, 1) != first || turnFrom(1, mine) != second {
			t.Errorf("needing %d and 1, a turn was worked out again", mine)
		}
	}
}

func TestMatchesThatShareASlotGetTheirOwnTurns(t *testing.T) {
	var matches sync.WaitGroup
	for theirs := 1; theirs <= 4; theirs++ {
		mine := 2*len(recent) - theirs
		matches.Go(func() {
			for range 50 {
				if got, want := turnFrom(mine, theirs)[mine][allDice], solved.byTheRules(mine, theirs); got != want {
					t.Errorf("needing %d and %d: got %v, want %v", mine, theirs, got, want)
				}
			}
		})
	}
	matches.Wait()
}

// The longest turn is the most that a perfect move can cost.
func BenchmarkLongestTurn(b *testing.B) {
	for b.Loop() {
		solved.byTheRules(mostNeeded, mostNeeded)
	}
}
