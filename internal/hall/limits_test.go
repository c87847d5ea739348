package hall_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
)

func host(v *hall.Visit, game engine.Game) *hall.Handle {
	return must(v.Host(hall.TableOptions{Game: game}))
}

func TestHostingAndJoiningAtOnceKeepToTheLimit(t *testing.T) {
	a := newArcade(t)
	var all sync.WaitGroup
	for i := range 30 {
		ann, code := a.enter("ann"), host(a.enter(fmt.Sprint("key", i)), pig.Game{}).View().Code
		all.Go(func() {
			if i%2 == 0 {
				_, _ = ann.Join(code)
			} else {
				_, _ = ann.Host(hall.TableOptions{Game: pig.Game{}})
			}
		})
	}
	all.Wait()
	want(t, "tables", len(must(a.enter("ann").Unfinished())), hall.MaxTables)
}

func TestResignedSeatsCountUntilTheirTablesEnd(t *testing.T) {
	a := newArcade(t)
	ann, cy := a.enter("ann"), a.enter("cy")
	var last []*hall.Handle
	for i := range hall.MaxTables {
		last = table(altars.Game{}, ann, cy, a.enter(fmt.Sprint("key", i)))
		check(last[0].Resign())
	}
	wantCode(t, failure(ann.Host(hall.TableOptions{Game: pig.Game{}})), hall.TooMany)
	check(last[1].Resign())
	host(ann, pig.Game{})
}

func TestInvitationsAreLimitedAndTakeNoTableFromYou(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	for i := range hall.MaxTables + 2 {
		other := a.enter(fmt.Sprint("key", i))
		must(other.Rematch(beat(other, ann)))
	}
	want(t, "invitations", len(must(ann.Unfinished())), hall.MaxTables)
	host(ann, pig.Game{})
}

func TestLinkingIsNoWayRoundALimit(t *testing.T) {
	a := newArcade(t)
	ann, spare := a.enter("ann"), a.enter("spare")
	for range hall.MaxTables {
		host(ann, pig.Game{})
	}
	extra := host(spare, pig.Game{})
	wantCode(t, spare.ConfirmLink(must(ann.Link()).Code), hall.TooMany)
	check(extra.Leave())

	var err error
	for range 11 {
		solo(spare).Close()
		if err = spare.ConfirmLink(must(ann.Link()).Code); err == nil {
			check(ann.Unlink("spare"))
		}
	}
	wantCode(t, err, hall.TooMany)
	want(t, "tables and games", len(must(ann.Unfinished())), hall.MaxTables+10)
}

// tab is a Meter that adds up its charges, and can end the session at a turn.
type tab struct {
	charged time.Duration
	turns   int
	end     error
}

func (*tab) Exempt(wait func())          { wait() }
func (m *tab) Charge(work time.Duration) { m.charged += work }
func (m *tab) AwaitTurn() error          { m.turns++; return m.end }

func (a *arcade) enterMetered(key string, meter *tab) *hall.Visit {
	id := identity(key)
	id.Meter = meter
	v := must(a.hall.Enter(a.t.Context(), id))
	a.visits = append(a.visits, v)
	return v
}

func resignSolos(v *hall.Visit, count int) {
	for range count {
		h := solo(v)
		check(h.Resign())
		h.Close()
	}
}

func TestEveryMatchStartedIsChargedFor(t *testing.T) {
	meter := &tab{}
	ann := newArcade(t).enterMetered("ann", meter)
	resignSolos(ann, 10)
	for range 10 {
		check(host(ann, pig.Game{}).Leave())
	}
	want(t, "at least 5 ms each", meter.charged >= 100*time.Millisecond, true)
}

func TestALongHistoryIsMovedAndDeletedInBatches(t *testing.T) {
	a, meter := newArcade(t), &tab{}
	old, desk := a.enterMetered("old", meter), a.enter("desk")
	resignSolos(old, 110)
	check(old.ConfirmLink(must(desk.Link()).Code))
	want(t, "pauses while linking", meter.turns, 2)
	want(t, "matches", a.sql(`SELECT COUNT(*) FROM seats WHERE player = (SELECT id FROM players)`), "110")

	// The session ends after the first batch, and the server soon after.
	meter.end = fmt.Errorf("hung up")
	check(old.DeleteMe())
	a.stop()
	a.start()
	want(t, "players", must(a.store.Totals()).Players, 0)
	a.until(func() bool { return a.sql(`SELECT (SELECT COUNT(*) FROM players) + COUNT(*) FROM matches`) == "0" })
}

func TestQuickAndTheLobbySeePastAbandonedTables(t *testing.T) {
	a := newArcade(t)
	ann := must(a.enter("ann").Quick(pig.Game{}))
	a.clock.Advance(10 * time.Second)
	for i := range 110 {
		host(a.enter(fmt.Sprint("key", i/10)), altars.Game{}).Close()
	}
	bob := a.enter("bob")
	open := must(bob.Lobby()).Open
	want(t, "first in the lobby", open[0].Code, ann.View().Code)
	want(t, "away", [2]bool{open[0].Seats[0].Away, open[1].Seats[0].Away}, [2]bool{false, true})
	want(t, "paired", must(bob.Quick(pig.Game{})).View().Match, ann.View().Match)
}

func TestQuickPairsPeopleWithPeopleFirst(t *testing.T) {
	a := newArcade(t)
	bot := a.enter("bot")
	bot.MarkBot()
	older := host(bot, pig.Game{})
	a.clock.Advance(time.Second)
	newer := host(a.enter("ann"), pig.Game{})
	want(t, "first", must(a.enter("bob").Quick(pig.Game{})).View().Match, newer.View().Match)
	want(t, "then", must(a.enter("cy").Quick(pig.Game{})).View().Match, older.View().Match)
}

func TestTheLobbyIsReadOnceAndCountsPeople(t *testing.T) {
	a := newArcade(t)
	ann := a.enter("ann")
	host(ann, pig.Game{})
	first, second := must(a.enter("ann").Lobby()), must(a.enter("ann").Lobby())
	want(t, "one list", &first.Open[0], &second.Open[0])
	want(t, "online", second.Online, 1)

	ann.Follow(hall.OnlineFeed)
	for len(ann.Notices()) > 0 {
		<-ann.Notices()
	}
	a.enter("")
	<-ann.Notices()
	want(t, "with a guest", ann.Online(), 2)
}

func TestQuickReturnsToItsTableAfterACrash(t *testing.T) {
	a := newArcade(t)
	match := must(a.enter("ann").Quick(pig.Game{})).View().Match
	a.visits = nil
	a.stop()
	a.clock.Advance(time.Minute)
	a.start()
	want(t, "table", must(a.enter("ann").Quick(pig.Game{})).View().Match, match)
}
