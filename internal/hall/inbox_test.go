package hall_test

import (
	"strings"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/testkit"
)

func kindsAndNames(items []table.InboxItem) string {
	var list []string
	for _, item := range items {
		list = append(list, strings.TrimSpace(string(item.Kind)+" "+item.Name))
	}
	return strings.Join(list, ", ")
}

func inboxOf(v *hall.Visit) string { return kindsAndNames(testkit.Must(v.Inbox.Items())) }

func newsOf(v *hall.Visit) string { return kindsAndNames(v.Inbox.Look("").News) }

// wasWoken takes the notice that waits for a visit, if there is one.
func wasWoken(v *hall.Visit) bool {
	select {
	case <-v.Notices():
		return true
	default:
		return false
	}
}

// resignTo gives a match to someone who does not have it open.
func resignTo(loser, away *hall.Visit) {
	seats := sitDown(altars.Game{}, loser, away)
	defer seats[0].Close()
	rollOnce(seats)
	seats[1].Close()
	testkit.MustDo(seats[0].Resign())
}

func TestAHostWhoPlaysTheComputerIsToldOfTheirTable(t *testing.T) {
	for _, key := range []string{"ann", ""} {
		a := newArcade(t)
		host := a.enter(key)
		waiting := testkit.Must(host.Tables.Host(table.Options{Game: altars.Game{}}))
		code := waiting.View().Code
		waiting.Close()
		solo(host)
		testkit.Equal(t, newsOf(host), "")
		wasWoken(host)

		friend := testkit.Must(a.enter("bob").Tables.Join(code))
		testkit.Equal(t, wasWoken(host), true)
		testkit.Equal(t, newsOf(host), "started")
		testkit.Equal(t, newsOf(host), "")

		a.clock.Advance(host.Inbox.Look("").Due.Sub(a.clock.Now()))
		testkit.Equal(t, friend.View().Deadline.Sub(a.clock.Now()), 10*time.Second)
		testkit.Equal(t, newsOf(host), "clock_low")

		seat := testkit.Must(host.Tables.Join(code))
		testkit.Check(t, move(seat, engine.Roll))
		seat.Close()
		testkit.Equal(t, newsOf(host), "")
		testkit.Check(t, move(friend, engine.Roll))
		testkit.Equal(t, newsOf(host), "your_move")
	}
}

func TestANewcomerIsToldOfAChallenge(t *testing.T) {
	a := newArcade(t)
	newcomer := a.enter("new")
	name := newcomer.Account.Name()
	testkit.Equal(t, newsOf(newcomer), "")
	testkit.Must(challenge(a.person("ann"), name))
	testkit.Equal(t, wasWoken(newcomer), true)
	testkit.Equal(t, newsOf(newcomer), "challenge ann")
}

func TestAMissedResultWaitsUntilItIsTold(t *testing.T) {
	a := newArcade(t)
	ann, bob, cat := a.person("ann"), a.person("bob"), a.person("cat")
	resignTo(ann, bob)
	testkit.Equal(t, inboxOf(ann), "")
	testkit.Equal(t, len(exported(bob).Inbox), 1)

	testkit.Check(t, bob.Account.ConfirmLink(testkit.Must(cat.Account.Link()).Code))
	items := testkit.Must(cat.Inbox.Items())
	testkit.Equal(t, kindsAndNames(items), "result")
	testkit.Equal(t, items[0].Table.Won(), true)
	testkit.Equal(t, inboxOf(bob), "result")
	testkit.Check(t, cat.Inbox.Dismiss(items...))
	testkit.Equal(t, inboxOf(bob), "")

	for range 21 {
		resignTo(ann, cat)
	}
	testkit.Equal(t, len(testkit.Must(cat.Inbox.Items())), 20)
}

// The first screen dismisses at each notice, and so would never rest.
func TestAFailedDismissalWakesNobody(t *testing.T) {
	a := newArcade(t)
	resignTo(a.person("ann"), a.person("bob"))
	bob := a.enter("bob")
	items := testkit.Must(bob.Inbox.Items())
	a.store.busy.Store(true)
	wasWoken(bob)
	wantCode(t, bob.Inbox.Dismiss(items...), fault.Unavailable)
	testkit.Equal(t, wasWoken(bob), false)
	testkit.Equal(t, inboxOf(bob), "result")
}
