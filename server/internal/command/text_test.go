package command_test

import (
	"slices"
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestANameOfDisputedWidthMovesNoColumn(t *testing.T) {
	a := start(t)
	succeeds(t, a.named("ann").RunInput("altars", "s\n"))
	succeeds(t, a.Guest().Run("scores altars"), "Rank      Name  Played")
	for _, name := range []string{"प्रिया", "José", "ジョン・スミス", "علی\u200cرضا"} {
		succeeds(t, a.named(name).RunInput("altars", "s\n"))
	}
	lines := strings.Split(succeeds(t, a.Guest().Run("scores altars"), "Rank      Played"), "\n")
	column := -1
	var names []string
	for _, line := range lines {
		if strings.HasPrefix(line, "Rank") {
			column = strings.Index(line, "Name")
		} else if column >= 0 && len(names) < 5 {
			names = append(names, line[column:])
		}
	}
	slices.Sort(names)
	testkit.Want(t, "the last column", names, []string{"José", "ann", "علی\u200cرضا", "प्रिया", "ジョン・スミス"})
}
