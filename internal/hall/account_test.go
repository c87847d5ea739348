package hall_test

import (
	"testing"
	"time"

	"arcade.example/arcade/engine"
	"arcade.example/arcade/engine/altars"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/admin"
	"arcade.example/arcade/internal/hall/match"
	"arcade.example/arcade/internal/hall/ranking"
	"arcade.example/arcade/internal/hall/table"
	"arcade.example/arcade/internal/testkit"
)

func TestNamesAndPreferences(t *testing.T) {
	a := newArcade(t)
	ann, otherTerminal, bob := a.enter("ann"), a.enter("ann"), a.enter("bob")
	testkit.MustDo(ann.Account.Rename("Zoë"))
	await(t, otherTerminal, func() bool { return otherTerminal.Account.Name() == "Zoë" })
	wantCode(t, bob.Account.Rename("ZOË"), fault.NameTaken)
	wantCode(t, bob.Account.Rename("Computer"), fault.BadName)
	wantCode(t, a.enter("").Account.Rename("Cy"), fault.NeedsKey)
	testkit.Want(t, "players after refusals", a.totals().Players, 1)

	suggested := bob.Account.Name()
	wantCode(t, ann.Account.Rename(suggested), fault.NameTaken)
	bob.Leave()
	testkit.MustDo(ann.Account.Rename(suggested))
	testkit.Want(t, "a taken suggestion is offered again", a.enter("bob").Account.Name() == suggested, false)

	testkit.MustDo(ann.Account.SetPrefs(account.Prefs{NoAnimation: true}))
	testkit.Want(t, "remembered", a.enter("ann").Account.Prefs(), account.Prefs{NoAnimation: true})
}

func TestLinkingMergesBothHistories(t *testing.T) {
	a := newArcade(t)
	desk, laptop, bob := a.enter("desk"), a.enter("laptop"), a.enter("bob")
	beat(desk, bob)
	beat(laptop, bob)
	beat(laptop, desk)
	testkit.MustDo(move(solo(desk), engine.Roll))
	open := solo(laptop)
	testkit.MustDo(move(open, engine.Roll))

	code := testkit.Must(desk.Account.Link()).Code
	wantCode(t, desk.Account.ConfirmLink(code), fault.Forbidden)
	testkit.Want(t, "preview", testkit.Must(laptop.Account.PreviewLink(code)), account.LinkPreview{From: laptop.Account.Name(), Into: desk.Account.Name(), Keys: 1, Matches: 2})
	testkit.MustDo(laptop.Account.ConfirmLink(code))
	wantCode(t, bob.Account.ConfirmLink(code), fault.NotFound)

	testkit.Want(t, "name", laptop.Account.Name(), desk.Account.Name())
	testkit.Want(t, "record", record(laptop, "altars").Score, ranking.Score{Played: 4, Wins: 3, Losses: 1})
	testkit.Want(t, "history", len(testkit.Must(desk.Matches.History(10))), 3)
	testkit.Want(t, "unfinished", len(testkit.Must(desk.Matches.Unfinished())), 2)
	testkit.Want(t, "board", len(testkit.Must(desk.Boards.Scores(ranking.ScoresQuery{Game: altars.Game{}})).Rows), 2)
	wantRuling(t, desk, playOut(open, engine.Classic).Match, match.RuledLinked)

	testkit.MustDo(desk.Account.Unlink("SHA256:laptop"))
	wantCode(t, desk.Account.Unlink("SHA256:desk"), fault.Forbidden)
	testkit.Want(t, "the unlinked key's record", record(laptop, "altars").Played, 0)
}

func TestLinkCodesExpireAndGuessesAreLimited(t *testing.T) {
	a := newArcade(t)
	desk, laptop := a.enter("desk"), a.enter("laptop")
	code := testkit.Must(desk.Account.Link()).Code
	a.clock.Advance(account.LinkLife)
	for range 10 {
		wantCode(t, laptop.Account.ConfirmLink(code), fault.NotFound)
	}
	wantCode(t, laptop.Account.ConfirmLink(testkit.Must(desk.Account.Link()).Code), fault.TooMany)
}

func TestExportHoldsEveryMatch(t *testing.T) {
	ann := newArcade(t).enter("ann")
	for range fault.MaxRows + 1 {
		h := solo(ann)
		testkit.MustDo(h.Resign())
		h.Close()
	}
	solo(ann)
	matches := 0
	for _, err := range ann.Matches.Export() {
		testkit.MustDo(err)
		matches++
	}
	testkit.Want(t, "matches", matches, fault.MaxRows+2)
}

func TestDeletingLeavesOpponentsTheirRecords(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	testkit.MustDo(ann.Account.Rename("Ann"))
	lost := beat(ann, bob)
	playOut(solo(ann), engine.Classic)
	seats := sitDown(altars.Game{}, ann, bob)
	rollOnce(seats)
	live := seats[1]
	testkit.MustDo(ann.Account.Delete())

	await(t, bob, func() bool { return live.View().Seats[0].Name == "(deleted)" })
	testkit.Want(t, "bob's record", record(bob, "altars").Score, ranking.Score{Played: 2, Wins: 1, Losses: 1})
	testkit.MustDo(testkit.Must(bob.Matches.Record(lost)).Verify())
	testkit.Want(t, "stored", a.totals(), admin.Totals{Players: 1, Matches: 2})
	testkit.Want(t, "exported", exported(ann).Player, nil)
	testkit.MustDo(bob.Account.Rename("Ann"))
}

func TestDeletingTakesTheMatchesThatNobodyElseHas(t *testing.T) {
	a := newArcade(t)
	ann, bob := a.enter("ann"), a.enter("bob")
	testkit.MustDo(testkit.Must(ann.Tables.Host(table.Options{Game: altars.Game{}, Computers: 1})).Cut(0, "my secret"))
	beat(ann, bob)
	beat(ann, a.enter(""))
	testkit.MustDo(ann.Account.Delete())
	testkit.Want(t, "matches with bob and the guest", a.totals().Matches, 2)
	testkit.MustDo(bob.Account.Delete())
	a.idle()
	a.clock.Advance(10 * time.Minute)
	testkit.Eventually(t, "the hall's own work", func() bool { return a.totals() == admin.Totals{} })
}

func TestNamesFromOlderLookAlikeRulesStayAndAreFound(t *testing.T) {
	a := newArcade(t)
	for key, name := range map[string]string{"ann": "peter", "bob": "second", "cy": "third"} {
		testkit.MustDo(a.enter(key).Account.Rename(name))
	}
	a.stop()
	a.sql(`UPDATE players SET name = 'þeter', folded = 'þeter', name_key = 'þeter', key_version = 1 WHERE name = 'second'`)
	a.sql(`UPDATE players SET name = 'þaul', folded = 'þaul', name_key = 'þaul', key_version = 1 WHERE name = 'third'`)
	a.start()
	wantCode(t, a.enter("di").Account.Rename("paul"), fault.NameTaken)
	ann, bob := a.enter("ann"), a.enter("bob")
	testkit.MustDo(testkit.Must(a.enter("admin").Admin()).Kick("þeter", ""))
	testkit.Want(t, "kicked", [2]bool{ann.Context().Err() != nil, bob.Context().Err() != nil}, [2]bool{false, true})
	testkit.MustDo(ann.Account.Rename("Ann"))
	wantCode(t, ann.Account.Rename("þeter"), fault.NameTaken)
}

func TestAMatchCountsOnlyForThePlayerWhoSatDown(t *testing.T) {
	a := newArcade(t)
	spare, main := a.enter("spare"), a.enter("main")
	seats := sitDown(altars.Game{}, spare, a.enter("bob"))
	rollOnce(seats)
	code := testkit.Must(main.Account.Link()).Code
	testkit.ErrorContains(t, spare.Account.ConfirmLink(code), "has a table in play")
	testkit.MustDo(seats[1].Resign())
	testkit.Want(t, "wins", [2]int{record(spare, "altars").Wins, record(main, "altars").Wins}, [2]int{1, 0})
}

func TestALinkCannotSwapTheRatingThatATableWillMove(t *testing.T) {
	a := newArcade(t)
	spare, main, bob := a.enter("spare"), a.enter("main"), a.enter("bob")
	beat(main, bob)
	rollOnce(sitDown(altars.Game{}, spare, bob))
	testkit.ErrorContains(t, main.Account.ConfirmLink(testkit.Must(spare.Account.Link()).Code), "has a table in play")
}
