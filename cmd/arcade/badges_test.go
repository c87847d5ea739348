package main

import (
	"slices"
	"testing"

	"arcade.example/arcade/internal/hall/progress"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/bintest"
)

func TestTheFirstReleasesPlayersGetTheirBadges(t *testing.T) { onRelease(t, firstRelease, wantBadges) }

func wantBadges(t *testing.T, server *bintest.Server, _ storedArcade) {
	var report progress.Report
	earned := func(name string) bool {
		return slices.ContainsFunc(progress.Earned(report.Badges), func(b progress.Badge) bool { return b.Name == name })
	}
	read := func(player string) {
		client := connect(t, server, player)
		testkit.Eventually(t, player+"'s matches are read", func() bool {
			report = progress.Report{}
			client.JSON("progress --json", &report)
			return len(report.Games["pig"].Cost) > 0
		})
		// That report may have read its badges just before they were stored.
		client.JSON("progress --json", &report)
	}
	// Ann beat Bob and the easy computer, and lost to the perfect one. Bob lost every match.
	read("ann")
	testkit.Equal(t, []bool{earned("first-win"), earned("rated-win"), earned("beat-perfect")}, []bool{true, true, false})
	read("bob")
	testkit.Want(t, "bob's first win", earned("first-win"), false)
}
