package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/testkit"
)

func TestAnUnreadableMatchIsSetAsideAlone(t *testing.T) {
	for _, damage := range []string{`log = '0r9'`, `game = 'chess'`, `rules = 2`, `scores = 'x'`, `pending = ''`, `seed = ''`} {
		t.Run(damage, func(t *testing.T) {
			a := newArcade(t)
			ann := a.enter("ann")
			beat(ann, a.enter("bob"))
			solo(ann)
			host(ann, pig.Game{})
			bad := sitDown(altars.Game{}, ann, a.enter("bob"))[0].View()
			a.clock.Advance(time.Second)
			good := sitDown(altars.Game{}, a.enter("cy"), a.enter("di"))[0].View()
			a.stop()
			a.sql(`UPDATE matches SET `+damage+` WHERE id <> $1`, good.Match)
			const snapshot = `SELECT group_concat(version || deadline || pending || log) FROM matches WHERE id <> $1`
			stored := a.sql(snapshot, good.Match)
			a.start()

			ann, cy := a.enter("ann"), a.enter("cy")
			lobby := testkit.Must(cy.Lobby())
			testkit.Want(t, "open and in play", [2]int{len(lobby.Open), len(lobby.Playing)}, [2]int{0, 1})
			wantCode(t, testkit.ErrorOf(ann.Tables.Join(bad.Code)), fault.SetAside)
			testkit.Want(t, "the clock moved", a.runOut(cy, testkit.Must(cy.Tables.Join(good.Code))).Status, match.Over)
			testkit.Must(ann.Matches.History(10))
			setAside := 0
			for m, err := range ann.Matches.Export() {
				testkit.MustDo(err)
				if m.SetAside {
					setAside++
				}
			}
			testkit.Want(t, "named in the export", setAside, 4)
			testkit.Want(t, "logged", a.log.count("set aside"), 4)
			testkit.Want(t, "taken for an outage", a.log.count("the store failed"), 0)
			testkit.Want(t, "the rows", a.sql(snapshot, good.Match), stored)

			playOut(solo(ann), engine.Classic)
			testkit.Must(cy.Tables.Quick(pig.Game{}))
			testkit.Want(t, "quick", testkit.Must(ann.Tables.Quick(pig.Game{})).View().Status, match.Playing)
			testkit.MustDo(ann.Account.Delete())
			testkit.Want(t, "players left", a.sql(`SELECT COUNT(*) FROM players`), "3")
		})
	}
}

func TestDamagedPreferencesLockNobodyOut(t *testing.T) {
	a := newArcade(t)
	testkit.MustDo(a.enter("ann").Account.Rename("Ann"))
	a.sql(`UPDATE players SET prefs = '{'`)
	testkit.Want(t, "name", a.enter("ann").Account.Name(), "Ann")
}

// idle waits until the clocks have done all that is due. The other timer is the rating sweep's.
func (a *arcade) idle() { testkit.MustDo(a.clock.BlockUntilContext(a.t.Context(), 2)) }

// pass lets time go by as a running server sees it.
func (a *arcade) pass(span time.Duration) {
	for range span / time.Second {
		a.idle()
		a.clock.Advance(time.Second)
	}
	a.idle()
}

func TestOnlyAnOutageGivesTimeBack(t *testing.T) {
	a := newArcade(t)
	h := sitDown(altars.Game{}, a.enter("ann"), a.enter("bob"))[0]
	deadline := h.View().Deadline

	a.store.busy.Store(true)
	testkit.Contains(t, move(h, engine.Roll).Error(), "busy")
	a.pass(10 * time.Second)
	a.store.busy.Store(false)
	a.pass(2 * time.Second)
	testkit.Want(t, "after an overload", h.View().Deadline, deadline)

	a.store.down.Store(true)
	wantCode(t, move(h, engine.Roll), fault.Unavailable)
	a.pass(10 * time.Second)
	a.store.down.Store(false)
	a.pass(2 * time.Second)
	testkit.Want(t, "after an outage", h.View().Deadline.Sub(deadline) >= 10*time.Second, true)
}

func TestAGapInTheServersTimeCostsNobody(t *testing.T) {
	for _, gap := range []time.Duration{time.Minute, time.Hour, -time.Hour} {
		a := newArcade(t)
		a.stop()
		a.jumpy = true
		a.start()
		ann := a.enter("ann")
		h := sitDown(altars.Game{}, ann, a.enter("bob"))[0]
		a.pass(10 * time.Second)
		deadline := h.View().Deadline

		a.clock.Advance(gap)
		// A real timer takes no notice of the system's clock, but the fake one must be woken.
		host(a.enter("cy"), pig.Game{})
		await(t, ann, func() bool { return !h.View().Deadline.Equal(deadline) })
		left := h.View().Deadline.Sub(a.clock.Now())
		testkit.Want(t, "time left", left >= 20*time.Second && left <= match.DefaultClock && h.View().Len == 0, true)
		a.pass(left + time.Second)
		await(t, ann, func() bool { return h.View().Status == match.Over })
	}
}

func TestAMatchThatReplaysToOtherScoresIsSetAside(t *testing.T) {
	a := newArcade(t)
	id := beat(a.enter("ann"), a.enter("bob"))
	a.stop()
	a.sql(`UPDATE matches SET scores = '[0,0]'`)
	a.start()
	wantCode(t, testkit.ErrorOf(a.enter("ann").Matches.Record(id)), fault.SetAside)
	testkit.Want(t, "logged", a.log.count("rules changed without a new version"), 1)
}
