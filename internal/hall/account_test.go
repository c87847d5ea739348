package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/hall"
)

func TestNamesAndPreferences(t *testing.T) {
	a := newArcade(t)
	ann, otherTerminal, bob := a.enter("ann"), a.enter("ann"), a.enter("bob")
	check(ann.Rename("Zoë"))
	await(t, otherTerminal, func() bool { return otherTerminal.Name() == "Zoë" })
	wantCode(t, bob.Rename("ZOË"), hall.NameTaken)
	wantCode(t, bob.Rename("Computer"), hall.BadName)
	wantCode(t, a.enter("").Rename("Cy"), hall.NeedsKey)
	want(t, "players after refusals", must(a.store.Totals()).Players, 1)

	suggested := bob.Name()
	wantCode(t, ann.Rename(suggested), hall.NameTaken)
	bob.Leave()
	check(ann.Rename(suggested))
	want(t, "a taken suggestion is offered again", a.enter("bob").Name() == suggested, false)

	check(ann.SetPrefs(hall.Prefs{NoAnimation: true}))
	want(t, "remembered", a.enter("ann").Prefs(), hall.Prefs{NoAnimation: true})
}

func TestLinkingMergesBothHistories(t *testing.T) {
	a := newArcade(t)
	desk, laptop, bob := a.enter("desk"), a.enter("laptop"), a.enter("bob")
	beat(desk, bob)
	beat(laptop, bob)
	beat(laptop, desk)
	check(move(solo(desk), engine.Roll))
	open := solo(laptop)
	check(move(open, engine.Roll))

	code := must(desk.Link()).Code
	wantCode(t, desk.ConfirmLink(code), hall.Forbidden)
	want(t, "preview", must(laptop.PreviewLink(code)), hall.LinkPreview{From: laptop.Name(), Into: desk.Name(), Keys: 1, Matches: 2})
	check(laptop.ConfirmLink(code))
	wantCode(t, bob.ConfirmLink(code), hall.NotFound)

	want(t, "name", laptop.Name(), desk.Name())
	want(t, "record", record(laptop, "altars").Score, hall.Score{Played: 4, Wins: 3, Losses: 1})
	want(t, "history", len(must(desk.History(10))), 3)
	want(t, "unfinished", len(must(desk.Unfinished())), 2)
	want(t, "board", len(must(desk.Scores(hall.ScoresQuery{Game: altars.Game{}})).Rows), 2)
	playOut(open, engine.Classic)
	want(t, "the open match counts", record(desk, "pig").Played, 1)

	check(desk.Unlink("SHA256:laptop"))
	wantCode(t, desk.Unlink("SHA256:desk"), hall.Forbidden)
	want(t, "the unlinked key's record", record(laptop, "altars").Played, 0)
}

func TestLinkCodesExpireAndGuessesAreLimited(t *testing.T) {
	a := newArcade(t)
	desk, laptop := a.enter("desk"), a.enter("laptop")
	code := must(desk.Link()).Code
	a.clock.Advance(hall.LinkLife)
	for range 10 {
		wantCode(t, laptop.ConfirmLink(code), hall.NotFound)
	}
	wantCode(t, laptop.ConfirmLink(must(desk.Link()).Code), hall.TooMany)
}

func TestExportHoldsEveryMatch(t *testing.T) {
	ann := newArcade(t).enter("ann")
	for range hall.MaxRows + 1 {
		h := solo(ann)
		check(h.Resign())
		h.Close()
	}
	solo(ann)
	matches := 0
	for _, err := range must(ann.Export()).Matches {
		check(err)
		matches++
	}
	want(t, "matches", matches, hall.MaxRows+2)
}

func TestDeletingLeavesOpponentsTheirRecords(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	check(ann.Rename("Ann"))
	lost := beat(ann, bob)
	playOut(solo(ann), engine.Classic)
	live := table(altars.Game{}, ann, bob)[1]
	check(ann.DeleteMe())

	await(t, bob, func() bool { return live.View().Seats[0].Name == "(deleted)" })
	want(t, "bob's record", record(bob, "altars").Score, hall.Score{Played: 2, Wins: 1, Losses: 1})
	check(must(bob.Record(lost)).Verify())
	want(t, "stored", must(a.store.Totals()), hall.Totals{Players: 1, Matches: 2})
	want(t, "exported", must(ann.Export()).Player, nil)
	check(bob.Rename("Ann"))
}

func TestDeletingTakesTheMatchesThatNobodyElseHas(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	check(must(ann.Host(hall.TableOptions{Game: altars.Game{}, Computers: 1})).Cut(0, "my secret"))
	beat(ann, bob)
	beat(ann, a.enter(""))
	check(ann.DeleteMe())
	want(t, "matches with bob and the guest", must(a.store.Totals()).Matches, 2)
	check(bob.DeleteMe())
	a.idle()
	a.clock.Advance(10 * time.Minute)
	a.until(func() bool { return must(a.store.Totals()) == hall.Totals{} })
}

func TestNamesFromOlderLookAlikeRulesStayAndAreFound(t *testing.T) {
	a := newArcade(t)
	for key, name := range map[string]string{"ann": "peter", "bob": "second", "cy": "third"} {
		check(a.enter(key).Rename(name))
	}
	a.stop()
	a.sql(`UPDATE players SET name = 'þeter', folded = 'þeter', name_key = 'þeter', key_version = 1 WHERE name = 'second'`)
	a.sql(`UPDATE players SET name = 'þaul', folded = 'þaul', name_key = 'þaul', key_version = 1 WHERE name = 'third'`)
	a.start()
	wantCode(t, a.enter("di").Rename("paul"), hall.NameTaken)
	ann, bob := a.enter("ann"), a.enter("bob")
	check(must(a.enter("admin").Admin()).Kick("þeter", ""))
	want(t, "kicked", [2]bool{ann.Context().Err() != nil, bob.Context().Err() != nil}, [2]bool{false, true})
	check(ann.Rename("Ann"))
	wantCode(t, ann.Rename("þeter"), hall.NameTaken)
}
