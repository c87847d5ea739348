package farkle

import (
	"maps"
	"slices"
	"sync"
)

// throws has what may come of throwing each number of dice. It is never written again.
var throws = sync.OnceValue(func() (all *[allDice + 1]prospect) {
	all = new([allDice + 1]prospect)
	ways := map[dice]int{{}: 1}
	for count := 1; count <= allDice; count++ {
		ways = withOneMore(ways)
		all[count] = prospectOf(ways)
	}
	return all
})

// prospect is what may come of throwing some number of dice.
type prospect struct {
	// risk is the chance of a farkle.
	risk     float64
	outcomes []outcome
}

// outcome stands for all the throws that offer the same gains.
type outcome struct {
	chance float64
	gains  []gain
}

// gain is what a keep comes to: its points, in units, and the dice to throw next.
type gain struct{ units, left int }

// offer has the most units that a throw gives for each number of dice left to
// throw. Fewer points for the same dice are never better.
type offer [allDice + 1]int

// withOneMore takes how many ways each throw can fall, and adds a die.
func withOneMore(ways map[dice]int) map[dice]int {
	more := map[dice]int{}
	for throw, count := range ways {
		for face := 1; face <= sides; face++ {
			next := throw
			next[face]++
			more[next] += count
		}
	}
	return more
}

func prospectOf(ways map[dice]int) (p prospect) {
	offers := map[offer]int{}
	all := 0
	for throw, count := range ways {
		var o offer
		for _, kept := range throw.keeps() {
			left := kept.left(throw.count())
			o[left] = max(o[left], kept.points()/unit)
		}
		offers[o] += count
		all += count
	}
	// A fixed order makes every sum over the outcomes round alike.
	for _, o := range slices.SortedFunc(maps.Keys(offers), func(a, b offer) int { return slices.Compare(a[:], b[:]) }) {
		chance := float64(offers[o]) / float64(all)
		if o == (offer{}) {
			p.risk = chance
			continue
		}
		var gains []gain
		for left, units := range o {
			if units > 0 {
				gains = append(gains, gain{units, left})
			}
		}
		p.outcomes = append(p.outcomes, outcome{chance, gains})
	}
	return p
}
