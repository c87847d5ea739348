package hall_test

import (
	"testing"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/yacht"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
)

// allocationsOfAMove plays Yacht at the first of some tables that two players share.
func allocationsOfAMove(t *testing.T, tables int) float64 {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	seats := sitDown(yacht.Game{}, ann, bob)
	for range tables - 1 {
		for _, other := range sitDown(yacht.Game{}, ann, bob) {
			other.Close()
		}
	}
	view := seats[0].View()
	return testing.AllocsPerRun(40, func() {
		testkit.MustDo(seats[view.You].Move(view.Decision, view.Position.Habit(view.You, engine.Classic)))
		for _, seat := range seats {
			if next := seat.View(); len(next.Legal) > 0 {
				view = next
			}
		}
		ann.Inbox.Look(view.Code)
		bob.Inbox.Look(view.Code)
	})
}

func TestAMoveCostsTheSameHoweverManyTablesYouSitAt(t *testing.T) {
	one, ten := allocationsOfAMove(t, 1), allocationsOfAMove(t, match.MaxTables)
	t.Logf("allocations of a move: %.0f at one table, %.0f at ten", one, ten)
	// The margin is for the hall's background work, which is counted too.
	if ten > 1.25*one {
		t.Error("a move costs more at ten tables than at one")
	}
}
