package hall_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/hall"
)

func TestAltarsChoicesStaySecretUntilAllAreIn(t *testing.T) {
	a := newArcade(t)
	seats := table(altars.Game{}, a.enter("ann"), a.enter("bob"), a.enter(""))
	watcher := a.enter("cy")
	watch := must(watcher.Watch(strings.ToLower(seats[0].View().Code)))
	check(seats[0].Move(0, engine.Stand))
	check(seats[1].Move(0, engine.Roll))
	wantCode(t, seats[0].Move(0, engine.Roll), hall.StaleMove)
	wantCode(t, watch.Move(0, engine.Roll), hall.Forbidden)
	view := watch.View()
	want(t, "events", view.Len+len(must(watcher.Record(view.Match)).Steps), 0)
	want(t, "choosing", [2]bool{view.Seats[1].Choosing, view.Seats[2].Choosing}, [2]bool{false, true})
	want(t, "spectators", view.Spectators, 1)

	check(seats[2].Resign())
	await(t, watcher, func() bool { return watch.View().Decision == 1 })
	want(t, "status", fmt.Sprint(watch.View().Position.Details().Status), "[stood rolling resigned]")
}

func TestOnlyOneOfManyGetsTheLastSeat(t *testing.T) {
	a := newArcade(t)
	code := must(a.enter("ann").Host(hall.TableOptions{Game: pig.Game{}})).View().Code
	codes := make([]hall.Code, 8)
	var all sync.WaitGroup
	for i := range codes {
		v := a.enter(fmt.Sprint("key", i))
		all.Go(func() { codes[i] = hall.CodeOf(failure(v.Join(code))) })
	}
	all.Wait()
	slices.Sort(codes)
	want(t, "first two answers", [2]hall.Code(codes), [2]hall.Code{"", hall.TableFull})
}

func TestQuickPairsEveryoneWhoComesAtOnce(t *testing.T) {
	a := newArcade(t)
	handles := make([]*hall.Handle, 10)
	var all sync.WaitGroup
	for i := range handles {
		v := a.enter(fmt.Sprint("key", i))
		all.Go(func() { handles[i] = must(v.Quick(pig.Game{})) })
	}
	all.Wait()
	for _, h := range handles {
		want(t, "status", h.View().Status, hall.Playing)
	}
	want(t, "matches", must(a.store.Totals()).Matches, 5)
}

func TestQuickPassesOverThoseWhoLeft(t *testing.T) {
	a := newArcade(t)
	must(a.enter("ann").Quick(pig.Game{})).Close()
	must(a.enter("bob").Host(hall.TableOptions{Game: pig.Game{}})).Close()
	h := must(a.enter("cy").Quick(pig.Game{}))
	want(t, "status", h.View().Status, hall.Waiting)
	check(h.FillWithComputers())
	want(t, "asked", len(h.View().Legal), 1)
}

func TestTheLobbyFollowsPublicTablesOnly(t *testing.T) {
	a := newArcade(t)
	cy := a.enter("cy")
	cy.Follow(hall.LobbyFeed)
	want(t, "online", must(cy.Lobby()).Online, 1)
	ann := a.enter("ann")
	private := must(ann.Host(hall.TableOptions{Game: pig.Game{}, Private: true})).View().Code
	public := must(ann.Host(hall.TableOptions{Game: pig.Game{}})).View().Code
	await(t, cy, func() bool { return len(must(cy.Lobby()).Open) > 0 })
	want(t, "open", len(must(cy.Lobby()).Open), 1)
	must(a.enter("bob").Join(public))
	await(t, cy, func() bool { l := must(cy.Lobby()); return len(l.Playing) == 1 && l.Online == 3 })

	for range 10 {
		wantCode(t, failure(cy.Join("AAAAAAAAAAAA")), hall.NotFound)
	}
	wantCode(t, failure(cy.Watch(private)), hall.TooMany)
	a.clock.Advance(time.Minute)
	must(cy.Join(private))
}

func TestADroppedSeatWaits(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	seats := table(altars.Game{}, ann, bob)
	bob.Leave()
	await(t, ann, func() bool { return seats[0].View().Seats[1].Away })
	bob = a.enter("bob")
	waiting := must(bob.Unfinished())[0]
	want(t, "your move", waiting.YourMove, true)
	want(t, "seat", must(bob.Resume(waiting.Match)).View().You, 1)
	await(t, ann, func() bool { return !seats[0].View().Seats[1].Away })
}

func TestPigSeatsAreDrawnAndThenRotate(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	firsts := map[string]bool{}
	var last hall.View
	for range 12 {
		seats := table(pig.Game{}, ann, bob)
		check(seats[0].Resign())
		last = seats[0].View()
		firsts[last.Seats[0].Name] = true
	}
	want(t, "different first players", len(firsts), 2)

	offer := must(ann.Rematch(last.Match))
	want(t, "before bob accepts", offer.View().Status, hall.Waiting)
	wantCode(t, failure(a.enter("cy").Join(offer.View().Code)), hall.TableFull)
	next := must(bob.Rematch(last.Match)).View()
	want(t, "table", next.Match, offer.View().Match)
	want(t, "status", next.Status, hall.Playing)
	want(t, "first seat", next.Seats[0].Name, last.Seats[1].Name)
}

func TestTablesHaveLimits(t *testing.T) {
	ann := newArcade(t).enter("ann")
	for _, options := range []hall.TableOptions{{Seats: 1}, {Seats: 7}, {Seats: -1}, {Computers: 2}, {Clock: 14 * time.Second}, {Clock: 25 * time.Hour}} {
		options.Game = pig.Game{}
		wantCode(t, failure(ann.Host(options)), hall.Invalid)
	}
	for range hall.MaxTables {
		must(ann.Host(hall.TableOptions{Game: pig.Game{}}))
	}
	wantCode(t, failure(ann.Quick(pig.Game{})), hall.TooMany)
}

func TestAGuestWhoLeavesResigns(t *testing.T) {
	a := newArcade(t)
	ann, guest := a.enter("ann"), a.enter("")
	table(pig.Game{}, ann, guest)
	guest.Leave()
	want(t, "record", record(ann, "pig").Score, hall.Score{Played: 1, Wins: 1})
}

func TestARefusedJoinStoresNoPlayer(t *testing.T) {
	a := newArcade(t)
	code := table(pig.Game{}, a.enter("ann"), a.enter("bob"))[0].View().Code
	wantCode(t, failure(a.enter("cy").Join(code)), hall.TableFull)
	want(t, "players", must(a.store.Totals()).Players, 2)
}

func TestWrongGuessesNeverBarYourOwnSeat(t *testing.T) {
	ann := newArcade(t).enter("ann")
	code := must(ann.Host(hall.TableOptions{Game: pig.Game{}})).View().Code
	for hall.CodeOf(failure(ann.Join("AAAAAA"))) == hall.NotFound {
		continue
	}
	want(t, "seat", must(ann.Join(code)).View().You, 0)
}
