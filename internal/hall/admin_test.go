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
