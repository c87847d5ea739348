package words

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"arcade.example/arcade/engine/review"
)

func TestTheSplitAsShownAddsUp(t *testing.T) {
	tenths := func(shown string) int {
		n, err := strconv.Atoi(strings.NewReplacer("%", "", ".", "").Replace(shown))
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		exact := review.Side{Start: random.Float64(), Cost: random.Float64() / 5, Gifts: random.Float64() / 5, Result: float64(random.IntN(3)) / 2}
		exact.Luck = exact.Result - exact.Start + exact.Cost - exact.Gifts
		side := rounded("", exact, exact.Cost*random.Float64())
		start, luck, cost, gifts := Percent(side.Start), Points(side.Luck), Points(-side.Cost), Points(side.Gifts)
		if tenths(start)+tenths(luck)+tenths(cost)+tenths(Points(-side.Forfeit))+tenths(gifts) != tenths(Percent(side.Result)) {
			t.Fatalf("%s %s %s %s is not %s", start, luck, cost, gifts, Percent(side.Result))
		}
		if math.Abs(side.Luck-exact.Luck) > 0.002 {
			t.Fatalf("luck of %v is shown as %s", exact.Luck, luck)
		}
	}
}
