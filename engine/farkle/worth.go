package farkle

import (
	_ "embed" // for the openings
	"encoding/binary"
	"math"
	"sync/atomic"

	"arcade.example/arcade/engine"
)

//go:generate go test -run TestTheOpeningsFollowFromTheRules -solve

const (
	// unit divides every score. The solver counts in units.
	unit = 50
	// mostNeeded is the furthest that a seat can be from a goal.
	mostNeeded = highestGoal / unit
)

// openings holds the chance to win at the start of a turn, as little-endian
// float64s. It goes by what each seat still needs, so it serves every goal.
type openings []byte

// solved is never written. Stored matches of the perfect computer are verified by it.
//
//go:embed openings.bin
var solved openings

func (o openings) entry(mine, theirs int) []byte { return o[8*((theirs-1)+(mine-1)*mostNeeded):] }

// chance is that of the seat about to throw, which needs mine, against one that needs theirs.
func (o openings) chance(mine, theirs int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(o.entry(mine, theirs)))
}

// turn has the chance to win by throwing, for what the turn total leaves still needed and the number of dice.
type turn [mostNeeded + 1][allDice + 1]float64

// work fills in a turn from the goal backwards. The seats needed mine and theirs as it began.
func (t *turn) work(o openings, mine, theirs int) {
	afterFarkle := 1 - o.chance(theirs, mine)
	prospects := throws()
	// choosing is the better of throwing and holding. Row 0 is the goal.
	choosing := turn{0: {1, 1, 1, 1, 1, 1, 1}}
	for needed := 1; needed <= mine; needed++ {
		afterHold := 1 - o.chance(theirs, needed)
		for count := 1; count <= allDice; count++ {
			// Converting a product rounds it, so that no processor may fuse it with the sum.
			sum := float64(prospects[count].risk * afterFarkle)
			for _, outcome := range prospects[count].outcomes {
				best := 0.0
				for _, gain := range outcome.gains {
					best = max(best, choosing[max(needed-gain.units, 0)][gain.left])
				}
				sum += float64(outcome.chance * best)
			}
			t[needed][count], choosing[needed][count] = sum, max(sum, afterHold)
		}
	}
}

// workedTurn is never written once it is in recent.
type workedTurn struct {
	mine, theirs int
	turn
}

// recent keeps the last turns that were worked out. Seats that never bank can make a match
// as long as they like, and its review would otherwise work out the same two at every move.
var recent [16][2]atomic.Pointer[workedTurn]

func turnFrom(mine, theirs int) *turn {
	// The two seats' turns at the same scores never displace each other.
	pair := &recent[(mine+theirs)%len(recent)]
	slot := &pair[0]
	if mine < theirs {
		slot = &pair[1]
	}
	t := slot.Load()
	if t == nil || t.mine != mine || t.theirs != theirs {
		t = &workedTurn{mine: mine, theirs: theirs}
		t.work(solved, mine, theirs)
		slot.Store(t)
	}
	return &t.turn
}

func (p position) Worth(_ int, action engine.Action) float64 { return p.worths(action)[0] }

// Worths implements engine.Weigher.
func (p position) Worths(seat int) []float64 { return p.worths(p.Legal(seat)...) }

func (p position) worths(actions ...engine.Action) []float64 {
	mine, theirs := p.needs(p.turn)/unit, p.needs(1-p.turn)/unit
	worths := make([]float64, len(actions))
	var t *turn
	for i, action := range actions {
		kept := keptBy(action)
		short := mine - (p.total+kept.points())/unit
		verb, _ := action.Split()
		switch {
		case p.opening():
			worths[i] = solved.chance(mine, theirs)
		case verb == engine.Hold:
			worths[i] = 1 - solved.chance(theirs, short)
		default:
			if t == nil {
				t = turnFrom(mine, theirs)
			}
			worths[i] = t[short][kept.left(p.throw.count())]
		}
	}
	return worths
}
