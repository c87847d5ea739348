package command_test

import (
	"regexp"
	"testing"

	"arcade.example/arcade/internal/testkit/arcadetest"
)

func TestALeagueOpensInAGermanSpreadsheet(t *testing.T) {
	a := start(t)
	root := a.Player("root")
	code := root.CreateTournament("altars --games 2")
	entrants := []*arcadetest.Stream{a.named("007E3").Enter(code), a.named("7E3").Enter(code)}
	succeeds(t, root.Run("tournament start "+code))
	arcadetest.PlayOut(entrants...)()

	for command, row := range map[string]string{
		"tournament show " + code: `(?m)^\d;'007E3;2;.*;-?\d,\d{4}\b`,
		"admin export players":    `(?m)^'007E3;2;.*\n'7E3;2;`,
		"admin export matches":    `;'7E3;bot;\d+;`,
	} {
		if got := succeeds(t, root.Run(command+" --csv --separator ';'")); !regexp.MustCompile(row).MatchString(got) {
			t.Errorf("%s has no %s:\n%s", command, row, got)
		}
		fails(t, root.Run(command+" --separator ';'"), 2, "--separator goes with --csv")
		fails(t, root.Run(command+" --csv --separator ';;'"), 2, "--separator must be ',' or ';'")
	}
}
