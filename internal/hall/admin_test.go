package hall_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/hall"
)

func TestBansTakeEffectAtOnceAndLast(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	wantCode(t, failure(ann.Admin()), hall.Forbidden)
	admin := must(a.enter("admin").Admin())
	wantCode(t, admin.Ban("SHA256:admin", "", 0), hall.Forbidden)
	check(admin.Ban(ann.Name(), "spam", time.Hour))
	wantCode(t, context.Cause(ann.Context()), hall.Banned)
	want(t, "someone else at that address", bob.Context().Err(), nil)

	a.stop()
	a.start()
	wantCode(t, failure(a.hall.Enter(t.Context(), identity("ann"))), hall.Banned)
	a.clock.Advance(time.Hour)
	a.enter("ann")
}

func TestAnAddressBanSparesAdmins(t *testing.T) {
	a := newArcade(t)
	guest, admin := a.enter(""), must(a.enter("admin").Admin())
	check(admin.BanAddress("192.0.2.99/24", "", 0))
	wantCode(t, context.Cause(guest.Context()), hall.Banned)
	wantCode(t, failure(a.hall.Enter(t.Context(), identity("ann"))), hall.Banned)
	check(must(a.enter("admin").Admin()).UnbanAddress("192.0.2.0/24"))
	a.enter("ann")
}

func TestEveryAdminActionIsAudited(t *testing.T) {
	a := newArcade(t)
	ann, bob, guest := a.enter("ann"), a.enter("bob"), a.enter("")
	beat(ann, bob)
	admin := must(a.enter("admin").Admin())
	board := func() int { return len(must(bob.Scores(hall.ScoresQuery{Game: altars.Game{}})).Rows) }

	check(admin.Rename("SHA256:ann", "Ann"))
	check(admin.Hide("ann", true))
	beat(ann, bob)
	want(t, "rows while hidden", board(), 1)
	check(admin.Hide("ann", false))
	want(t, "wins once back", must(ann.Scores(hall.ScoresQuery{Game: altars.Game{}})).You.Wins, 2)

	wantCode(t, admin.Announce("\x1b[2J"), hall.Invalid)
	check(admin.Announce("Closing at ten"))
	want(t, "heard once", fmt.Sprint(bob.Announcements(), bob.Announcements(), a.enter("late").Announcements()), "[Closing at ten] [] []")

	check(admin.Kick(guest.Name(), "noise"))
	wantCode(t, context.Cause(guest.Context()), hall.Kicked)
	wantCode(t, admin.Kick("nobody", ""), hall.NotFound)

	var actions []string
	for _, entry := range must(admin.Audit(10)) {
		actions = append(actions, entry.Action)
	}
	want(t, "audit", fmt.Sprint(actions), "[rename hide unhide announce kick]")
}

func TestAMappedRangeBansItsIPv4Addresses(t *testing.T) {
	a := newArcade(t)
	admin := must(a.enter("admin").Admin())
	wantCode(t, admin.BanAddress("::ffff:192.0.2.0/90", "", 0), hall.Invalid)
	check(admin.BanAddress("::ffff:192.0.2.0/120", "", 0))
	wantCode(t, failure(a.hall.Enter(t.Context(), identity("ann"))), hall.Banned)

	// This is how the first release stored it.
	a.stop()
	a.sql(`UPDATE bans SET target = '::ffff:192.0.2.0/120'`)
	a.start()
	wantCode(t, failure(a.hall.Enter(t.Context(), identity("ann"))), hall.Banned)
	check(must(a.enter("admin").Admin()).UnbanAddress("::ffff:192.0.2.0/120"))
	a.enter("ann")
}

func TestABanWithdrawsSeatsAndCloseEndsATable(t *testing.T) {
	a := newArcade(t)
	ann, bob, admin := a.enter("ann"), a.enter("bob"), must(a.enter("admin").Admin())
	host(ann, altars.Game{})
	resigned := table(altars.Game{}, ann, bob)[1]
	check(admin.Ban(ann.Name(), "", 0))
	want(t, "ann's match", resigned.View().Status, hall.Over)
	want(t, "open tables", len(must(bob.Lobby()).Open), 0)
	wantCode(t, admin.CloseTable(resigned.View().Code), hall.Forbidden)

	live := table(altars.Game{}, bob, a.enter("cy"))[0]
	check(admin.CloseTable(live.View().Code))
	await(t, bob, func() bool { return live.View().Status == hall.Closed })
	want(t, "in play", len(must(bob.Lobby()).Playing), 0)
	want(t, "bob's matches", record(bob, "altars").Played, 1)
	wantCode(t, admin.CloseTable(live.View().Code), hall.NotFound)
	want(t, "audit", must(admin.Audit(1))[0].Target, live.View().Code)
}
