package daily

import (
	"slices"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestStreaks(t *testing.T) {
	// Each letter is a day, and the last is today: Whole, Given up, in Play or not played.
	for days, want := range map[string]Streak{
		".":       {0, 0},
		"W":       {1, 1},
		"WWW.":    {3, 3},
		"WWWP":    {3, 3},
		"WWWG":    {0, 3},
		"WWW..":   {0, 3},
		"WWWP.":   {0, 3},
		"WWWGW":   {1, 3},
		"W.WW.W.": {1, 2},
	} {
		var tries []Try
		for i, day := range slices.Backward([]byte(days)) {
			try := Try{Number: i + 1, Whole: day == 'W'}
			if day == 'W' || day == 'G' {
				try.Ended = newYear
			}
			if day != '.' {
				tries = append(tries, try)
			}
		}
		testkit.Want(t, days, StreakOn(len(days), tries), want)
	}
}
