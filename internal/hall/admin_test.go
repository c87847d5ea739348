package hall_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/testkit"
)

func TestBansTakeEffectAtOnceAndLast(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	wantCode(t, testkit.ErrorOf(ann.Admin()), fault.Forbidden)
	admin := testkit.Must(a.enter("admin").Admin())
	wantCode(t, admin.Ban("SHA256:admin", "", 0), fault.Forbidden)
	testkit.MustDo(admin.Ban(ann.Account.Name(), "spam", time.Hour))
	wantCode(t, context.Cause(ann.Context()), fault.Banned)
	testkit.Want(t, "someone else at that address", bob.Context().Err(), nil)

	a.stop()
	a.start()
	wantCode(t, testkit.ErrorOf(a.hall.Enter(t.Context(), identity("ann"))), fault.Banned)
	a.clock.Advance(time.Hour)
	a.enter("ann")
}

func TestAnAddressBanSparesAdmins(t *testing.T) {
	a := newArcade(t)
	guest, admin := a.enter(""), testkit.Must(a.enter("admin").Admin())
	testkit.MustDo(admin.BanAddress("192.0.2.99/24", "", 0))
	wantCode(t, context.Cause(guest.Context()), fault.Banned)
	wantCode(t, testkit.ErrorOf(a.hall.Enter(t.Context(), identity("ann"))), fault.Banned)
	testkit.MustDo(testkit.Must(a.enter("admin").Admin()).UnbanAddress("192.0.2.0/24"))
	a.enter("ann")
}

func TestEveryAdminActionIsAudited(t *testing.T) {
	a := newArcade(t)
	ann, bob, guest := a.enter("ann"), a.enter("bob"), a.enter("")
	beat(ann, bob)
	admin := testkit.Must(a.enter("admin").Admin())
	board := func() int { return len(testkit.Must(bob.Boards.Scores(ranking.ScoresQuery{Game: altars.Game{}})).Rows) }

	testkit.MustDo(admin.Rename("SHA256:ann", "Ann"))
	testkit.MustDo(admin.Hide("ann", true))
	beat(ann, bob)
	testkit.Want(t, "rows while hidden", board(), 1)
	testkit.MustDo(admin.Hide("ann", false))
	testkit.Want(t, "wins once back", testkit.Must(ann.Boards.Scores(ranking.ScoresQuery{Game: altars.Game{}})).You.Wins, 2)

	wantCode(t, admin.Announce("\x1b[2J"), fault.Invalid)
	testkit.MustDo(admin.Announce("Closing at ten"))
	testkit.Want(t, "heard once", fmt.Sprint(bob.Announcements(), bob.Announcements(), a.enter("late").Announcements()), "[Closing at ten] [] []")

	testkit.MustDo(admin.Kick(guest.Account.Name(), "noise"))
	wantCode(t, context.Cause(guest.Context()), fault.Kicked)
	wantCode(t, admin.Kick("nobody", ""), fault.NotFound)

	var actions []string
	for _, entry := range testkit.Must(admin.Audit(10)) {
		actions = append(actions, entry.Action)
	}
	testkit.Want(t, "audit", fmt.Sprint(actions), "[rename hide unhide announce kick]")
}

func TestAMappedRangeBansItsIPv4Addresses(t *testing.T) {
	a := newArcade(t)
	admin := testkit.Must(a.enter("admin").Admin())
	wantCode(t, admin.BanAddress("::ffff:192.0.2.0/90", "", 0), fault.Invalid)
	testkit.MustDo(admin.BanAddress("::ffff:192.0.2.0/120", "", 0))
	wantCode(t, testkit.ErrorOf(a.hall.Enter(t.Context(), identity("ann"))), fault.Banned)

	// This is how the first release stored it.
	a.stop()
	a.sql(`UPDATE bans SET target = '::ffff:192.0.2.0/120'`)
	a.start()
	wantCode(t, testkit.ErrorOf(a.hall.Enter(t.Context(), identity("ann"))), fault.Banned)
	testkit.MustDo(testkit.Must(a.enter("admin").Admin()).UnbanAddress("::ffff:192.0.2.0/120"))
	a.enter("ann")
}

func TestABanWithdrawsSeatsAndCloseEndsATable(t *testing.T) {
	a := newArcade(t)
	ann, bob, admin := a.enter("ann"), a.enter("bob"), testkit.Must(a.enter("admin").Admin())
	host(ann, altars.Game{})
	seats := sitDown(altars.Game{}, ann, bob)
	rollOnce(seats)
	resigned := seats[1]
	testkit.MustDo(admin.Ban(ann.Account.Name(), "", 0))
	testkit.Want(t, "ann's match", resigned.View().Status, match.Over)
	testkit.Want(t, "open tables", len(testkit.Must(bob.Lobby()).Open), 0)
	wantCode(t, admin.CloseTable(resigned.View().Code), fault.Forbidden)

	live := sitDown(altars.Game{}, bob, a.enter("cy"))[0]
	testkit.MustDo(admin.CloseTable(live.View().Code))
	await(t, bob, func() bool { return live.View().Status == match.Closed })
	testkit.Want(t, "in play", len(testkit.Must(bob.Lobby()).Playing), 0)
	testkit.Want(t, "bob's matches", record(bob, "altars").Played, 1)
	wantCode(t, admin.CloseTable(live.View().Code), fault.NotFound)
	testkit.Want(t, "audit", testkit.Must(admin.Audit(1))[0].Target, live.View().Code)
}
