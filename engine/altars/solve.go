package altars

import (
	"sync"

	"arcade.example/arcade/engine"
)

// solved is computed once for the process and never written again.
var solved = sync.OnceValue(solve)

// table holds every unfinished two-seat position that play can reach.
type table map[position]round

// round is seat 0's expected result, by seat 0's choice and then seat 1's.
// Index 0 rolls and 1 stands; a seat that is done has the same entry for both.
type round [2][2]float64

func (p position) Worth(seat int, action engine.Action) float64 {
	choice := 0
	if action == engine.Stand {
		choice = 1
	}
	r := solved()[p]
	if seat == 0 {
		return min(r[choice][0], r[choice][1])
	}
	return 1 - max(r[0][choice], r[1][choice])
}

func solve() table {
	t := table{}
	t.value(position{seats: 2})
	return t
}

// value is backward induction. Every reachable round has a saddle point, so
// its value is the best guarantee and no mixed strategy is needed.
func (t table) value(p position) float64 {
	r, known := t[p]
	if !known {
		if _, over := p.Result(); over {
			return engine.Chance(p, 0)
		}
		for first := range 2 {
			for second := range 2 {
				r[first][second] = t.expect(p, p.dice(), 0, [2]bool{first == 0, second == 0})
			}
		}
		t[p] = r
	}
	return max(min(r[0][0], r[0][1]), min(r[1][0], r[1][1]))
}

// expect averages the value over the dice of seat and of the seat after it.
func (t table) expect(p position, dice, seat int, rolls [2]bool) float64 {
	if seat == 2 {
		return t.value(p)
	}
	if p.status[seat] == rolling && !rolls[seat] {
		p.status[seat] = stood
	}
	if p.status[seat] != rolling {
		return t.expect(p, dice, seat+1, rolls)
	}
	sum, ways := 0.0, 0
	for pips := dice; pips <= 6*dice; pips++ {
		weight := 1
		if dice == 2 {
			weight = min(pips-1, 13-pips)
		}
		sum += float64(weight) * t.expect(p.add(seat, pips), dice, seat+1, rolls)
		ways += weight
	}
	return sum / float64(ways)
}
