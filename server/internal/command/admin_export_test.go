package command_test

import (
	"testing"
	"time"

	"arcade.example/arcade/internal/hall/admin"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestAnExportKnowsSeasonsAndTournaments(t *testing.T) {
	a := start(t)
	root, ann, bob := a.Player("root"), a.named("ann"), a.named("bob")
	succeeds(t, ann.RunInput("altars", "s\n"))
	a.clock.Advance(time.Minute)
	succeeds(t, root.Run("admin season Autumn"))
	code := root.CreateTournament("altars --games 2 --private")
	entrants := []*arcadetest.Stream{ann.Enter(code), bob.Enter(code)}
	succeeds(t, root.Run("tournament start "+code))
	arcadetest.PlayOut(entrants...)()
	a.clock.Advance(time.Minute)
	succeeds(t, root.Run("admin season Spring"))
	succeeds(t, ann.RunInput("altars", "s\n"))

	for flags, tournaments := range map[string][]string{
		"":                                   {"", code, code, ""},
		"--season autumn":                    {code, code},
		"--season Autumn --since 2001-01-01": {code, code},
		"--season Autumn --since 2999-01-01": nil,
		"--season Spring":                    {""},
	} {
		var export struct {
			Matches []admin.MatchResult
			Players []admin.PlayerResults
		}
		root.JSON("admin export matches --json "+flags, &export)
		root.JSON("admin export players --json "+flags, &export)
		var got []string
		for _, m := range export.Matches {
			got = append(got, m.Tournament)
		}
		testkit.Want(t, flags, got, tournaments)
		testkit.Want(t, "ann's matches with "+flags, export.Players[0].Played, len(tournaments))
	}
	succeeds(t, root.Run("admin export matches --csv"), ",tournament\r\n", ","+code+"\r\n")
	fails(t, root.Run("admin export players --season Winter"), 1, "No season has that name")
}

func TestAnExportOfAPeriodLeavesOutTablesThatNobodyPlayed(t *testing.T) {
	a := start(t)
	root, ann, bob := a.Player("root"), a.named("ann"), a.named("bob")
	code := root.CreateTournament("altars --games 1")
	annPlays, bobPlays := ann.Enter(code), bob.Enter(code)
	succeeds(t, root.Run("tournament start "+code))
	bobPlays.Until("state")
	bobPlays.Send("resign")
	annPlays.Until("over")

	for _, flags := range []string{"", "--since 1970-01-02"} {
		var export struct{ Players []admin.PlayerResults }
		root.JSON("admin export players --json "+flags, &export)
		testkit.Equal(t, export.Players[0].Name, "ann")
		testkit.Want(t, "ann's wins with "+flags, export.Players[0].Wins, 0)
	}
}
