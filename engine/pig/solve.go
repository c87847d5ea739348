package pig

import (
	"math"
	"sync"

	"arcade.example/arcade/engine"
)

// solved is computed once for the process and never written again.
var solved = sync.OnceValue(solve)

const (
	// settled is well inside engine.Tie and above the rounding noise.
	settled = 2e-14
	// maxSweeps ends an iteration that rounding keeps from settling.
	maxSweeps = 1000
)

// table holds the mover's chance to win, by own score, other score and turn total.
type table [Goal][Goal][]float64

func (p position) Worth(_ int, action engine.Action) float64 {
	if p.rules.twoDice {
		return p.twoDiceWorth(action)
	}
	// With one die a score never falls, so a shorter race is the end of the long one.
	t := solved()
	mine := int(p.scores[p.turn]) + p.rules.shortBy
	theirs := int(p.scores[1-p.turn]) + p.rules.shortBy
	if action == engine.Hold {
		return 1 - t[theirs][mine+p.total][0]
	}
	return rollWorth(t[mine][theirs], p.total, 1-t[theirs][mine][0])
}

// solve runs value iteration. Banked points never fall, so each pair of scores
// depends only on higher pairs and on its mirror image, and converges alone.
func solve() *table {
	t := new(table)
	for mine := range Goal {
		for theirs := range Goal {
			t[mine][theirs] = make([]float64, Goal-mine)
		}
	}
	for high := Goal - 1; high >= 0; high-- {
		for low := high; low >= 0; low-- {
			for range maxSweeps {
				if t.sweep(high, low)+t.sweep(low, high) < settled {
					break
				}
			}
		}
	}
	return t
}

// sweep improves one pair's chances and returns how far the opening one moved.
func (t *table) sweep(mine, theirs int) float64 {
	chances := t[mine][theirs]
	before, afterOne := chances[0], 1-t[theirs][mine][0]
	for total := len(chances) - 1; total >= 0; total-- {
		best := rollWorth(chances, total, afterOne)
		if hold := 1 - t[theirs][mine+total][0]; total > 0 && hold > best {
			best = hold
		}
		chances[total] = best
	}
	return math.Abs(chances[0] - before)
}

func rollWorth(chances []float64, total int, afterOne float64) float64 {
	sum := afterOne
	for next := total + 6; next >= total+2; next-- {
		if next < len(chances) {
			sum += chances[next]
		} else {
			sum++
		}
	}
	return sum / 6
}
