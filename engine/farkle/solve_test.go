package farkle

import (
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

var rewrite = flag.Bool("solve", false, "solve the game and rewrite openings.bin")

// settled is far inside the gap at which two moves tie, and above the rounding noise.
const settled = 1e-14

// solve finds every opening. Banked points never fall, so a pair of needs
// depends only on smaller pairs and on its mirror image, and settles alone.
func solve() openings {
	o := make(openings, 8*mostNeeded*mostNeeded)
	for high := 1; high <= mostNeeded; high++ {
		for low := 1; low <= high; low++ {
			o.settle(high, low)
		}
	}
	return o
}

// settle looks, by the secant method, for the chance that a turn of each seat leaves as it was.
func (o openings) settle(mine, theirs int) {
	drift := func(guess float64) float64 {
		o.set(mine, theirs, guess)
		o.set(theirs, mine, o.byTheRules(theirs, mine))
		return o.byTheRules(mine, theirs) - guess
	}
	guess := o.chance(max(mine-1, 1), theirs)
	gap := drift(guess)
	for step := gap; math.Abs(gap) > settled; {
		guess += step
		next := drift(guess)
		step, gap = float64(step*next)/(gap-next), next
	}
}

func (o openings) set(mine, theirs int, chance float64) {
	binary.LittleEndian.PutUint64(o.entry(mine, theirs), math.Float64bits(chance))
}

// byTheRules works out an opening from the openings that its turn can lead to.
func (o openings) byTheRules(mine, theirs int) float64 {
	var t turn
	t.work(o, mine, theirs)
	return t[mine][allDice]
}

func TestTheOpeningsFollowFromTheRules(t *testing.T) {
	o := solved
	if *rewrite {
		o = solve()
		if err := os.WriteFile("openings.bin", o, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	pairs := [][2]int{{1, 1}, {1, mostNeeded}, {mostNeeded, 1}, {mostNeeded, mostNeeded}}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		pairs = append(pairs, [2]int{1 + rng.IntN(mostNeeded), 1 + rng.IntN(mostNeeded)})
	}
	for _, pair := range pairs {
		if got, want := o.chance(pair[0], pair[1]), o.byTheRules(pair[0], pair[1]); !(math.Abs(got-want) < 1e-13) {
			t.Fatalf("needing %v units: the table has %v, and the rules give %v", pair, got, want)
		}
	}
}
