package pig

import (
	"math"
	"sync"

	"arcade.example/arcade/engine"
)

// The least and the most that two dice score.
const leastThrow, mostThrow = 4, 12

// solvedTwoDice has a table for each goal, computed at first use and never written again.
var solvedTwoDice = map[int]func() openings{25: solveOnce(25), 50: solveOnce(50), 75: solveOnce(75), Goal: solveOnce(Goal)}

func solveOnce(goal int) func() openings {
	return sync.OnceValue(func() openings { return solveTwoDice(goal) })
}

// openings holds the chance to win at the start of a turn, by own score and other score.
type openings [][]float64

func (p position) twoDiceWorth(action engine.Action) float64 {
	o, mine, theirs := solvedTwoDice[p.rules.goal()](), int(p.scores[p.turn]), int(p.scores[1-p.turn])
	if action == engine.Hold {
		return 1 - o[theirs][p.holding()]
	}
	return o.rollWorth(mine, theirs, p.holding())
}

// solveTwoDice runs value iteration. Two 1s lead back to a score of 0, so no part of the table converges alone.
func solveTwoDice(goal int) openings {
	o := make(openings, goal)
	for mine := range o {
		o[mine] = make([]float64, goal)
	}
	for range maxSweeps {
		moved := 0.0
		for high := goal - 1; high >= 0; high-- {
			for low := high; low >= 0; low-- {
				moved = max(moved, o.improve(high, low), o.improve(low, high))
			}
		}
		if moved < settled {
			break
		}
	}
	return o
}

// improve works one opening out afresh, and returns how far it moved.
func (o openings) improve(mine, theirs int) float64 {
	before := o[mine][theirs]
	o[mine][theirs] = o.rollWorth(mine, theirs, mine)
	return math.Abs(o[mine][theirs] - before)
}

// rollWorth plays a turn backwards from the goal, down to the score that holding would make now.
func (o openings) rollWorth(mine, theirs, holding int) (roll float64) {
	goal, other := len(o), o[theirs]
	var chances [Goal + mostThrow]float64
	for won := goal; won < goal+mostThrow; won++ {
		chances[won] = 1
	}
	// Of 36 throws, ten have one 1 and one has two. Each float64() forbids a
	// fused multiply-add, whose last bit would depend on the processor.
	lost := float64(10*(1-other[mine])) + (1 - other[0])
	for at := goal - 1; at >= holding; at-- {
		c := chances[at+leastThrow : at+mostThrow+1]
		roll = (lost + c[0] + c[8] + float64(2*(c[1]+c[7])) + float64(3*(c[2]+c[6])) + float64(4*(c[3]+c[5])) + float64(5*c[4])) / 36
		chances[at] = max(roll, 1-other[at])
	}
	return roll
}
