package tournament

import (
	"math/rand/v2"
	"strings"
	"testing"

	"arcade.example/arcade/engine/pig"
	"arcade.example/arcade/internal/testkit"
)

// resultsOf scores a run of Wins, Shared wins and Losses.
func resultsOf(run string, format Format) (r Results) {
	for _, game := range run {
		r.add(outcome{games: 1, ending: map[rune]ending{'W': won, 'S': sharedWin, 'L': lost}[game]}, format)
	}
	return r
}

func TestOnlyAnArenaDoublesAfterTwoWins(t *testing.T) {
	testkit.Want(t, "a known run", resultsOf("WWWSWWLW", Arena).Points, 2+2+4+2+2+2+0+2)
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		run, plain, doubled := "", 0, 0
		for range random.IntN(30) {
			game := string("WWSL"[random.IntN(4)])
			points := map[string]int{"W": 2, "S": 1}[game]
			plain += points
			if strings.HasSuffix(run, "WW") {
				doubled += points
			}
			run += game
		}
		arena := resultsOf(run, Arena)
		testkit.Want(t, "arena "+run, [3]int{arena.Played, arena.Wins, arena.Points}, [3]int{len(run), len(run) - strings.Count(run, "L"), plain + doubled})
		testkit.Want(t, "league "+run, resultsOf(run, League).Points, plain)
	}
}

func TestARankIsOneMoreThanTheNumberAhead(t *testing.T) {
	for seed := range uint64(200) {
		f := newField(t, seed, League)
		for i := range f.all {
			f.all[i].Results = Results{Points: f.random.IntN(4), Samples: Samples{Skill: f.random.Float64(), Judged: 1}}
		}
		rows := standingsOf(Tournament{Format: League}, pig.Game{}, f.all).Rows
		testkit.Equal(t, len(rows), len(f.all))
		for i, row := range rows {
			ahead := 0
			for _, e := range f.all {
				if e.Points > row.Points {
					ahead++
				}
			}
			if row.Rank != ahead+1 || i > 0 && row.Points > rows[i-1].Points {
				t.Fatalf("seed %d: row %d is out of place in %+v", seed, i, rows)
			}
		}
	}
}
