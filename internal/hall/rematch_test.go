package hall_test

import (
	"fmt"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/hall"
)

// finishedTable has everyone stand at once.
func finishedTable(visits ...*hall.Visit) (hall.View, []*hall.Handle) {
	seats := table(altars.Game{}, visits...)
	for _, seat := range seats {
		check(move(seat, engine.Stand))
	}
	return seats[0].View(), seats
}

func TestANoIsHeardBeforeAndAfterTheOffer(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	over, seats := finishedTable(ann, bob)
	offer := must(ann.Rematch(over.Match))
	wantCode(t, a.enter("cy").Decline(over.Code), hall.Forbidden)
	check(bob.Decline(offer.View().Code))
	await(t, ann, func() bool { return offer.View().Status == hall.Closed })
	want(t, "who said no", fmt.Sprint(offer.View().Declined), fmt.Sprint([]string{bob.Name()}))
	want(t, "bob's tables", len(must(bob.Unfinished())), 0)
	want(t, "nobody left to ask", seats[0].View().NoRematch, true)
	wantCode(t, failure(ann.Rematch(over.Match)), hall.Declined)

	must(bob.Rematch(over.Match))
	want(t, "after a change of mind", must(ann.Rematch(over.Match)).View().Status, hall.Playing)
}

func TestAGuestWhoLeavesHasSaidNo(t *testing.T) {
	a := newArcade(t)
	ann, guest := a.enter("ann"), a.enter("")
	over, _ := finishedTable(ann, guest)
	guest.Leave()
	wantCode(t, failure(ann.Rematch(over.Match)), hall.Declined)
}

func TestAnOfferOnAFastClockLeavesWithItsMaker(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	over, seats := finishedTable(ann, bob)
	must(ann.Rematch(over.Match)).Close()
	want(t, "on offer", seats[1].View().Rematch, "")
	want(t, "bob's yes", must(bob.Rematch(over.Match)).View().Status, hall.Waiting)

	// Bob's server dies, so nothing withdraws his offer.
	a.visits = nil
	a.stop()
	a.clock.Advance(time.Minute)
	a.start()
	want(t, "ann's yes", must(a.enter("ann").Rematch(over.Match)).View().Status, hall.Waiting)
}

func TestAnOfferOnASlowClockWaits(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	first := must(ann.Host(hall.TableOptions{Game: altars.Game{}, Clock: time.Hour}))
	check(must(bob.Join(first.View().Code)).Resign())
	must(ann.Rematch(first.View().Match)).Close()
	want(t, "status", must(bob.Rematch(first.View().Match)).View().Status, hall.Playing)
}

func TestWhoeverOfferedCanStart(t *testing.T) {
	a := newArcade(t)
	var visits []*hall.Visit
	for i := range 6 {
		visits = append(visits, a.enter(fmt.Sprint("key", i)))
	}
	over, _ := finishedTable(visits...)
	offer := must(visits[0].Rematch(over.Match))
	wantCode(t, must(visits[1].Rematch(over.Match)).FillWithComputers(), hall.Forbidden)
	check(visits[2].Decline(over.Code))
	want(t, "refusals", len(offer.View().Declined), 1)
	check(offer.FillWithComputers())
}

func TestANewcomerInALowerSeatIsNotTheHost(t *testing.T) {
	a := newArcade(t)
	first := must(a.enter("ann").Host(hall.TableOptions{Game: altars.Game{}, Seats: 4}))
	second := must(a.enter("bob").Join(first.View().Code))
	check(first.Leave())
	third := must(a.enter("cy").Join(second.View().Code))
	want(t, "hosts", [2]bool{second.View().Host, third.View().Host}, [2]bool{true, false})
}

func TestNobodyWaitsForSomeoneWhoCannotComeBack(t *testing.T) {
	a := newArcade(t)
	ann, guest, bob := a.enter("ann"), a.enter(""), a.enter("bob")
	match := table(altars.Game{}, ann, guest)[0].View().Match
	guest.Leave()
	wantCode(t, failure(ann.Rematch(match)), hall.Declined)

	over, _ := finishedTable(ann, bob)
	offer := must(ann.Rematch(over.Match))
	check(bob.DeleteMe())
	want(t, "the offer", offer.View().Status, hall.Closed)
}

func TestANoAtATableThatHasGoneIsNoError(t *testing.T) {
	a := newArcade(t)
	_, seats := finishedTable(a.enter(""), a.enter(""))
	a.idle()
	a.clock.Advance(11 * time.Minute)
	a.until(func() bool { return must(a.store.Totals()).Matches == 0 })
	check(seats[0].Decline())
}
