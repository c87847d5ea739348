package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
)

func TestAnUnreadableMatchIsSetAsideAlone(t *testing.T) {
	for _, damage := range []string{`log = '0r9'`, `game = 'chess'`, `rules = 2`, `scores = 'x'`, `pending = ''`, `seed = ''`} {
		t.Run(damage, func(t *testing.T) {
			a := newArcade(t)
			ann := a.enter("ann")
			beat(ann, a.enter("bob"))
			solo(ann)
			host(ann, pig.Game{})
			bad := table(altars.Game{}, ann, a.enter("bob"))[0].View()
			a.clock.Advance(time.Second)
			good := table(altars.Game{}, a.enter("cy"), a.enter("di"))[0].View()
			a.stop()
			a.sql(`UPDATE matches SET `+damage+` WHERE id <> $1`, good.Match)
			const snapshot = `SELECT group_concat(version || deadline || pending || log) FROM matches WHERE id <> $1`
			stored := a.sql(snapshot, good.Match)
			a.start()

			ann, cy := a.enter("ann"), a.enter("cy")
			lobby := must(cy.Lobby())
			want(t, "open and in play", [2]int{len(lobby.Open), len(lobby.Playing)}, [2]int{0, 1})
			wantCode(t, failure(ann.Join(bad.Code)), hall.SetAside)
			want(t, "the clock moved", a.runOut(cy, must(cy.Join(good.Code))).Status, hall.Over)
			must(ann.History(10))
			setAside := 0
			for m, err := range must(ann.Export()).Matches {
				check(err)
				if m.SetAside {
					setAside++
				}
			}
			want(t, "named in the export", setAside, 4)
			want(t, "logged", a.log.count("set aside"), 4)
			want(t, "taken for an outage", a.log.count("the store failed"), 0)
			want(t, "the rows", a.sql(snapshot, good.Match), stored)

			playOut(solo(ann), engine.Classic)
			must(cy.Quick(pig.Game{}))
			want(t, "quick", must(ann.Quick(pig.Game{})).View().Status, hall.Playing)
			check(ann.DeleteMe())
			want(t, "players left", a.sql(`SELECT COUNT(*) FROM players`), "3")
		})
	}
}

func TestDamagedPreferencesLockNobodyOut(t *testing.T) {
	a := newArcade(t)
	check(a.enter("ann").Rename("Ann"))
	a.sql(`UPDATE players SET prefs = '{'`)
	want(t, "name", a.enter("ann").Name(), "Ann")
}

// idle waits until the clocks have done all that is due.
func (a *arcade) idle() { check(a.clock.BlockUntilContext(a.t.Context(), 1)) }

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
	h := table(altars.Game{}, a.enter("ann"), a.enter("bob"))[0]
	deadline := h.View().Deadline

	a.store.busy.Store(true)
	wantText(t, move(h, engine.Roll).Error(), "busy")
	a.pass(10 * time.Second)
	a.store.busy.Store(false)
	a.pass(2 * time.Second)
	want(t, "after an overload", h.View().Deadline, deadline)

	a.store.down.Store(true)
	wantCode(t, move(h, engine.Roll), hall.Unavailable)
	a.pass(10 * time.Second)
	a.store.down.Store(false)
	a.pass(2 * time.Second)
	want(t, "after an outage", h.View().Deadline.Sub(deadline) >= 10*time.Second, true)
}

func TestAGapInTheServersTimeCostsNobody(t *testing.T) {
	for _, gap := range []time.Duration{time.Minute, time.Hour, -time.Hour} {
		a := newArcade(t)
		a.stop()
		a.jumpy = true
		a.start()
		ann := a.enter("ann")
		h := table(altars.Game{}, ann, a.enter("bob"))[0]
		a.pass(10 * time.Second)
		deadline := h.View().Deadline

		a.clock.Advance(gap)
		// A real timer takes no notice of the system's clock, but the fake one must be woken.
		host(a.enter("cy"), pig.Game{})
		await(t, ann, func() bool { return !h.View().Deadline.Equal(deadline) })
		left := h.View().Deadline.Sub(a.clock.Now())
		want(t, "time left", left >= 20*time.Second && left <= hall.DefaultClock && h.View().Len == 0, true)
		a.pass(left + time.Second)
		await(t, ann, func() bool { return h.View().Status == hall.Over })
	}
}
